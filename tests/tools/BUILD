package(default_testonly = True)

cc_test(
    name = "tools_test",
    size = "small",
    srcs = glob(["*.cc"]),
    data = [
        "//builder/cli:zmeta",
        "//tests/schema:v1_plans",
        "//tests/schema:v2_plans",
    ],
    deps = [
        "//builder/tools/inspect",
        "//builder/tools/verify",
        "//schema",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
        "//third_party:json",
    ],
)
