load("//tests/conformance:host_test.bzl", "il2cpp_test", "mono_test")
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_library(
    name = "warm",
    srcs = ["Warm.cs"],
    out = "Warm.dll",
)

zmeta_plans(
    name = "plans",
    assemblies = [":warm"],
    flags = ["/usr/lib/mono/4.5"],
    system_references = True,
)

cc_binary(
    name = "allocation_cases",
    srcs = glob(["allocation_*"]),
    deps = [
        "//runtime/binding",
        "//runtime/host/mono",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
        "//third_party:lua",
        "//third_party:mono_headers",
    ],
)

mono_test(
    name = "allocation",
    assemblies = [":warm"],
    plans = ":plans",
    program = ":allocation_cases",
)

mono_test(
    name = "memory",
    modes = ["preemptive"],
    plans = ":plans",
    scripts = [
        # First, while the process is fresh.
        "unnamed_assemblies.lua",
        "exception_memory.lua",
    ],
)

il2cpp_test(
    name = "exception_memory",
    scripts = ["exception_memory.lua"],
)

cc_binary(
    name = "wiring_cases",
    srcs = ["wiring_test.cc"],
    deps = [
        "//runtime/binding",
        "//runtime/host/il2cpp",
        "//tests/conformance:script_state",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)

il2cpp_test(
    name = "wiring",
    program = ":wiring_cases",
)

cc_test(
    name = "forged_binding_test",
    size = "small",
    srcs = ["forged_binding_test.cc"],
    data = ["//tests/fuzz:other_build"],
    deps = [
        "//runtime/binding",
        "//tests/fuzz:hostless_binder",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)
