load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")
load("//tools/rules:weaving.bzl", "woven_library")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

csharp_library(
    name = "compiled",
    srcs = glob(["*.cs"]) + ["//tests/embedding:Check.cs"],
    out = "compiled/Clinic.dll",
    flags = ["-unsafe"],
    deps = ["//runtime/managed:ZLua"],
)

woven_library(
    name = "clinic",
    out = "Clinic.dll",
    library = ":compiled",
    rules = "lists.xml",
)

ASSEMBLIES = [
    ":clinic",
    "//runtime/managed:ZLua",
]

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    rules = ["lists.xml"],
    system_references = True,
)

host_test(
    name = "scripts",
    assemblies = ASSEMBLIES,
    env = {"ZMETA_TEST_DIALECT": "xlua"},
    plans = ":plans",
    program = "//tests/conformance:shared_driver",
    rules = ["lists.xml"],
    scripts = glob(["clinic/*.lua"]) + ["//:docs/hotfix.md"],
)

host_test(
    name = "player",
    assemblies = ASSEMBLIES,
    data = [
        "//runtime/api:libzmeta.so",
        "//runtime/player:zmeta-player",
    ],
    hosts = [
        "preemptive",
        "il2cpp",
        "unity_mono",
    ],
    plans = ":plans",
    program = "player_test.sh",
    rules = ["lists.xml"],
)

host_test(
    name = "lifetime",
    assemblies = ASSEMBLIES,
    data = ["//tests/embedding:case_files"],
    env = {"ZMETA_TEST_NARROW": "Clinic"},
    hosts = [
        "hybrid",
        "il2cpp",
        "unity_mono",
    ],
    plans = ":plans",
    program = "//tests/embedding:run_cases.sh",
    rules = ["lists.xml"],
    scripts = ["lifetime.lua"],
)

sh_test(
    name = "command_test",
    srcs = ["command_test.py"],
    data = [
        ":clinic",
        ":compiled",
        "//runtime/weaver",
    ],
    tags = ["optimized_only"],
)

sh_test(
    name = "tools_test",
    size = "small",
    srcs = ["tools_test.sh"],
    data = ASSEMBLIES + [
        "lists.xml",
        ":plans",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
        "//tests/check:expect.sh",
    ],
)

filegroup(
    name = "lua_files",
    srcs = glob(["*/*.lua"]),
)
