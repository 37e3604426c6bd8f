load("//tests/conformance:host_test.bzl", "il2cpp_test", "mono_test")
load("//tools/rules:csharp.bzl", "csharp_binary")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_binary(
    name = "farm",
    srcs = glob(["*.cs"]) + ["//tests/embedding:Check.cs"],
    out = "Farm.exe",
    deps = ["//runtime/managed:ZLua"],
)

ASSEMBLIES = [
    ":farm",
    "//runtime/managed:ZLua",
]

DIALECT = {"ZMETA_TEST_DIALECT": "xlua"}

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    system_references = True,
)

mono_test(
    name = "scripts",
    assemblies = ASSEMBLIES,
    env = DIALECT,
    plans = ":plans",
    scripts = glob(["*/*.lua"]) + ["//:docs/xlua.md"],
)

il2cpp_test(
    name = "portable",
    env = DIALECT,
    scripts = glob(["portable/*.lua"]),
)

sh_test(
    name = "lua_env_test",
    size = "small",
    srcs = ["lua_env_test.sh"],
    data = [
        ":farm",
        ":plans",
        "//builder/cli:zmeta",
        "//runtime/api:libzmeta.so",
        "//tests/embedding:libnative_module.so",
    ],
)
