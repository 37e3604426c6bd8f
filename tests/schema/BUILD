package(default_testonly = True)

exports_files(
    [
        "v1/Shapes.cs",
        "v1/rules.xml",
    ],
    visibility = ["//tests/fuzz:__pkg__"],
)

filegroup(
    name = "v1_plans",
    srcs = glob([
        "v1/*.zcat",
        "v1/*.zmeta",
    ]),
    visibility = ["//tests:__subpackages__"],
)

cc_library(
    name = "file_editor",
    hdrs = ["file_editor.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//platform",
        "//schema",
    ],
)

cc_test(
    name = "schema_test",
    size = "small",
    srcs = glob(["*.cc"]) + ["describe.h"],
    data = [":v1_plans"],
    deps = [
        ":file_editor",
        "//schema",
        "//third_party:gtest_main",
    ],
)

sh_test(
    name = "conform_test",
    size = "small",
    srcs = ["conform_test.sh"],
    args = [
        "$(rootpath v1/zmeta.fbs)",
        "$(rootpath //schema:zmeta.fbs)",
    ],
    data = [
        "v1/zmeta.fbs",
        "//schema:zmeta.fbs",
    ],
)
