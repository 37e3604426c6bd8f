load("//tools/rules:plans.bzl", "zmeta_plans")
load(":host_test.bzl", "il2cpp_test", "mono_test")

package(default_visibility = ["//tests:__subpackages__"])

exports_files([
    "check.lua",
    "run_on_host.sh",
])

cc_library(
    name = "script_state",
    testonly = True,
    srcs = [
        "script_state.cc",
        "test_host.cc",
    ],
    hdrs = [
        "script_state.h",
        "test_host.h",
    ],
    deps = [
        "//runtime/api",
        "//third_party:gtest",
        "//third_party:lua",
    ],
)

cc_binary(
    name = "driver",
    testonly = True,
    srcs = ["driver.cc"],
    deps = [
        ":script_state",
        "//third_party:gtest",
    ],
)

ASSEMBLIES = [
    "//runtime/managed:ZLua",
    "//tests/fixtures",
    "//tests/overloads:assembly",
]

# names.lua needs System.Json to have no plan.
zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    flags = ["/usr/lib/mono/4.5/System.Xml.Linq.dll"],
    rules = ["//tests/fixtures:rules"],
    system_references = True,
)

# static_constructors.lua passes only once in a process, so --gtest_repeat fails it.
mono_test(
    name = "scripts",
    assemblies = ASSEMBLIES,
    plans = ":plans",
    scripts = glob([
        "mono/*.lua",
        "portable/*.lua",
    ]) + [
        "//:docs/lua.md",
        "//tests/overloads:script",
    ],
)

il2cpp_test(
    name = "portable",
    scripts = glob(["portable/*.lua"]),
)

filegroup(
    name = "lua_files",
    srcs = glob(["*/*.lua"]),
)
