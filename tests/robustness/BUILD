load("//tests/conformance:host_test.bzl", "il2cpp_test", "mono_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_library(
    name = "probe",
    srcs = ["Probe.cs"],
    out = "Probe.dll",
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
    deps = [
        "//schema",
        "//tests/conformance:script_state",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

LIBRARY = glob(["lib/*.lua"])

[
    mono_test(
        name = script,
        assemblies = ASSEMBLIES,
        data = LIBRARY,
        modes = modes,
        plans = ":plans",
        program = ":harness",
        scripts = [script + ".lua"],
    )
    for script, modes in {
        "careless_scripts": [
            "preemptive",
            "hybrid",
        ],
        "damaged_plans": ["preemptive"],
        "failed_allocations": ["preemptive"],
    }.items()
]

il2cpp_test(
    name = "careless_scripts",
    data = LIBRARY,
    program = ":harness",
    scripts = ["careless_scripts.lua"],
)

# The filter leaves out the scripts that allocate in bulk, which would take too long.
mono_test(
    name = "forced_collections",
    assemblies = ASSEMBLIES,
    env = {
        "GTEST_FILTER": "-*.errors:*.exceptions:*.lifetime:mono.members:mono.delegates",
        "MONO_GC_DEBUG": "collect-before-allocs=1,clear-at-gc",
        "MONO_GC_PARAMS": "nursery-size=256k",
    },
    plans = ":plans",
    prelude = "forced_collections.lua",
    scripts = ["//tests/conformance:lua_files"],
)
