load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_library(
    name = "heaps",
    srcs = glob(["*.cs"]),
    out = "Heaps.dll",
    visibility = ["//tests/suite:__pkg__"],
    deps = ["//runtime/managed:ZLua"],
)

ASSEMBLIES = [
    ":heaps",
    "//runtime/managed:ZLua",
]

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    system_references = True,
)

[host_test(
    name = name,
    assemblies = ASSEMBLIES,
    data = glob(["games/*.lua"]) + [
        "game.lua",
        "//tests/embedding:case_files",
    ],
    env = {
        "ZMETA_TEST_GAMES": games,
        "ZMETA_TEST_NARROW": "Heaps",
    },
    is_slow = name == "games",
    plans = ":plans",
    program = "//tests/embedding:run_cases.sh",
    scripts = ["play_games.lua"],
    tags = tags,
) for name, games, tags in [
    ("coroutines", "async_functions awaitables routines", []),
    ("games", "awaiting cycles destroyed held random_graphs", []),
    (
        "pacing",
        "pacing",
        ["optimized_only"],
    ),
]]

cc_test(
    name = "reach_graph_test",
    size = "small",
    srcs = ["reach_graph_test.cc"],
    deps = [
        "//runtime/lua/heaps",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)
