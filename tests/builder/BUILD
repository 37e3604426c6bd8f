load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

cc_test(
    name = "builder_test",
    size = "small",
    timeout = "moderate",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = [
        ":plans",
        "//builder/cli:zmeta",
        "//tests/builder/assemblies",
        "//tests/fuzz:shapes",
        "//tests/fuzz:small_core",
        "//tests/schema:v1_plans",
    ],
    shard_count = 4,  # It takes minutes under the sanitizers.
    deps = [
        "//builder/planner",
        "//builder/tools/verify",
        "//builder/writer",
        "//platform",
        "//schema",
        "//tests/metadata:image_editor",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)

zmeta_plans(
    name = "plans",
    assemblies = ["//tests/builder/assemblies:ui_plain"],
    system_references = True,
)
