load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

cc_test(
    name = "builder_test",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = [
        ":plans",
        "//builder/cli:zmeta",
        "//tests/builder/assemblies",
    ],
    deps = [
        "//builder/planner",
        "//builder/writer",
        "//platform",
        "//schema",
        "//third_party:gtest_main",
    ],
)

zmeta_plans(
    name = "plans",
    assemblies = ["//tests/builder/assemblies:ui_plain"],
    system_references = True,
)
