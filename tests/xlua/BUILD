load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

exports_files(["tweening.xml"])

csharp_library(
    name = "stripped_farm",
    srcs = ["Cellar.cs"],
    out = "stripped/Farm.dll",
    flags = ["-define:PLAYER"],
    deps = ["//runtime/managed:ZLua"],
)

csharp_library(
    name = "farm",
    srcs = glob(["*.cs"]) + [
        "//tests/embedding:Check.cs",
        "//tests/embedding:TypedEntries.cs",
    ],
    out = "Farm.dll",
    deps = ["//runtime/managed:ZLua"],
)

ASSEMBLIES = [
    ":farm",
    "//runtime/managed:ZLua",
]

RULES = [
    "rules.xml",
    "tweening.xml",
]

DIALECT = {"ZMETA_TEST_DIALECT": "xlua"}

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    rules = RULES,
    system_references = True,
)

host_test(
    name = "scripts",
    assemblies = ASSEMBLIES,
    env = DIALECT,
    plans = ":plans",
    rules = RULES,
    scripts = glob(["farm/*.lua"]) + ["//:docs/xlua.md"],
)

host_test(
    name = "default_dialect",
    assemblies = ASSEMBLIES,
    plans = ":plans",
    scripts = ["default_dialect.lua"],
)

host_test(
    name = "portable",
    env = DIALECT,
    plans = ":plans",
    scripts = glob(["portable/*.lua"]) + ["//tests/conformance:portable/reload.lua"],
)

host_test(
    name = "lua_env",
    assemblies = ASSEMBLIES,
    data = ["//tests/embedding:case_files"],
    env = {"ZMETA_TEST_NARROW": "Farm System.Collections.Generic.List*"},
    hosts = [
        "hybrid",
        "il2cpp",
        "unity_mono",
    ],
    plans = ":plans",
    program = "//tests/embedding:run_cases.sh",
    scripts = ["lua_env.lua"],
)

sh_test(
    name = "tools_test",
    size = "small",
    srcs = ["tools_test.sh"],
    data = ASSEMBLIES + [
        "rules.xml",
        "tweening.xml",
        ":plans",
        ":stripped_farm",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
        "//tests/check:expect.sh",
    ],
)

filegroup(
    name = "lua_files",
    srcs = glob(["*/*.lua"]),
)
