load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_binary", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

exports_files(
    [
        "Check.cs",
        "TypedEntries.cs",
        "run_cases.sh",
    ],
    visibility = [
        "//tests/memory:__pkg__",
        "//tests/weaving:__pkg__",
        "//tests/xlua:__pkg__",
    ],
)

csharp_library(
    name = "game",
    srcs = glob(
        ["*.cs"],
        exclude = ["Start.cs"],
    ),
    out = "Game.dll",
    visibility = ["//tests/suite:__pkg__"],
    deps = ["//runtime/managed:ZLua"],
)

cc_binary(
    name = "libnative_module.so",
    srcs = [
        "native_module.c",
        "//runtime/api:libzmeta.so",
    ],
    linkshared = True,
    visibility = ["//tests/ported:__pkg__"],
    deps = ["//third_party:lua_headers"],
)

# What run_cases.sh needs.
filegroup(
    name = "case_files",
    srcs = [
        ":libnative_module.so",
        "//runtime/api:libzmeta.so",
        "//tests/conformance:shared_driver",
    ],
    visibility = [
        "//tests/memory:__pkg__",
        "//tests/weaving:__pkg__",
        "//tests/xlua:__pkg__",
    ],
)

ASSEMBLIES = [
    ":game",
    "//examples:arena",
    "//runtime/managed:ZLua",
]

DEMO = [
    "//examples:files",
    "//tests/examples:arena.txt",
]

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    system_references = True,
)

host_test(
    name = "cases",
    assemblies = ASSEMBLIES,
    data = DEMO + [":case_files"],
    env = {"ZMETA_TEST_NARROW": "Game"},
    plans = ":plans",
    program = "run_cases.sh",
    scripts = ["cases.lua"],
)

csharp_binary(
    name = "start",
    srcs = ["Start.cs"],
    out = "Start.exe",
    deps = [":game"],
)

sh_test(
    name = "game_test",
    size = "small",
    srcs = ["game_test.sh"],
    data = ASSEMBLIES + DEMO + [
        ":start",
        "//builder/cli:zmeta",
        "//runtime/api:libzmeta.so",
    ],
)

cc_binary(
    name = "archive_host",
    srcs = [
        "archive_host.c",
        "//runtime/api:libzmeta.so",
        "//runtime/api:zmeta.h",
    ],
    visibility = ["//tests/ported:__pkg__"],
)

host_test(
    name = "archive",
    data = [":archive_host"],
    hosts = [
        "preemptive",
        "il2cpp",
        "unity_mono",
    ],
    program = "archive_test.sh",
)
