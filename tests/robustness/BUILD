load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_library(
    name = "probe",
    srcs = ["Probe.cs"],
    out = "Probe.dll",
    visibility = [
        "//tests/debugger:__pkg__",
        "//tests/suite:__pkg__",
    ],
)

ASSEMBLIES = [
    ":probe",
    "//runtime/managed:ZLua",
    "//tests/fixtures",
]

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES,
    flags = ["/usr/lib/mono/4.5/System.Xml.Linq.dll"],
    rules = ["//tests/fixtures:rules"],
    system_references = True,
)

cc_binary(
    name = "harness",
    srcs = ["harness.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//schema",
        "//tests/conformance:script_state",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

LIBRARY = glob(["lib/*.lua"])

host_test(
    name = "careless_scripts",
    assemblies = ASSEMBLIES,
    data = LIBRARY,
    plans = ":plans",
    program = ":harness",
    rules = ["//tests/fixtures:rules"],
    scripts = ["careless_scripts.lua"],
)

[host_test(
    name = script,
    assemblies = ASSEMBLIES,
    data = LIBRARY,
    hosts = ["preemptive"],
    plans = ":plans",
    program = ":harness",
    scripts = [script + ".lua"],
) for script in ("damaged_plans", "failed_allocations")]

csharp_library(
    name = "mods",
    srcs = [
        "ModWaits.cs",
        "Mods.cs",
    ],
    out = "Mods.dll",
    visibility = ["//tests/suite:__pkg__"],
    deps = ["//runtime/managed:ZLua"],
)

MOD_ASSEMBLIES = [
    ":mods",
    "//runtime/managed:ZLua",
]

zmeta_plans(
    name = "mod_plans",
    assemblies = MOD_ASSEMBLIES,
    system_references = True,
)

host_test(
    name = "sandbox",
    assemblies = MOD_ASSEMBLIES,
    data = LIBRARY,
    is_slow = True,
    plans = ":mod_plans",
    program = ":harness",
    scripts = glob(["sandbox_*.lua"]),
)

# The filter leaves out the scripts that allocate in bulk, which would take too long.
host_test(
    name = "forced_collections",
    assemblies = ASSEMBLIES,
    data = ["//tests/fixtures:unplanned"],
    env = {
        "GTEST_FILTER": "-*.errors:*.exceptions:*.lifetime:*.loaded_late:fixtures.members:fixtures.delegates:fixtures.many_constants:fixtures.profiler",
        "MONO_GC_DEBUG": "collect-before-allocs=1,clear-at-gc",
        "MONO_GC_PARAMS": "nursery-size=256k",
    },
    hosts = [
        "preemptive",
        "hybrid",
    ],
    is_slow = True,
    plans = ":plans",
    prelude = "forced_collections.lua",
    scripts = ["//tests/conformance:lua_files"],
)
