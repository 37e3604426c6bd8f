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

filegroup(
    name = "v2_plans",
    srcs = glob([
        "v2/*.zcat",
        "v2/*.zmeta",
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
    data = [
        ":v1_plans",
        ":v2_plans",
    ],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        ":file_editor",
        "//schema",
        "//schema/model",
        "//third_party:gtest_main",
    ],
)

[
    sh_test(
        name = "conform_%s_test" % version,
        size = "small",
        srcs = ["conform_test.sh"],
        args = [
            "$(rootpath %s/zmeta.fbs)" % version,
            "$(rootpath //schema:zmeta.fbs)",
        ],
        data = [
            version + "/zmeta.fbs",
            "//schema:zmeta.fbs",
        ],
    )
    for version in ("v1", "v2")
]
