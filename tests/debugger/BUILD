load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

ASSEMBLIES = [
    "//runtime/managed:ZLua",
    "//tests/fixtures",
    "//tests/robustness:probe",
]

CLIENT = "@zmeta_debug_client//:installed/lib/main.js"

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    system_references = True,
)

[host_test(
    name = dialect,
    assemblies = ASSEMBLIES,
    data = glob(
        ["*.js"],
        exclude = ["*_test.js"],
    ) + [
        CLIENT,
        "//runtime/devtools/vscode",
        "//runtime/player:zmeta-player",
    ],
    env = {
        "ZMETA_TEST_DEBUG_CLIENT": "$(rootpath %s)" % CLIENT,
        "ZMETA_TEST_DIALECT": dialect,
    },
    is_slow = True,
    plans = ":plans",
    program = "debugger_test.js",
) for dialect in ("zlua", "xlua")]

sh_test(
    name = "day_test",
    srcs = ["day_test.js"],
    data = [
        "game.js",
        CLIENT,
        "//:docs/day.md",
        "//builder/cli:zmeta",
        "//examples:files",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
    ],
    env = {"ZMETA_TEST_DEBUG_CLIENT": "$(rootpath %s)" % CLIENT},
    tags = ["optimized_only"],
)

cc_test(
    name = "release_test",
    size = "small",
    srcs = ["release_test.cc"],
    deps = [
        "//runtime/api:release",
        "//third_party:gtest_main",
    ],
)
