load("//tests/conformance:host_test.bzl", "host_test")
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

csharp_library(
    name = "twins",
    srcs = ["Twins.cs"],
    out = "Twins.dll",
)

zmeta_plans(
    name = "twins_plans",
    assemblies = [":twins"],
    system_references = True,
)

cc_binary(
    name = "allocation_cases",
    srcs = glob(["allocation_*"]),
    deps = [
        "//runtime/binding",
        "//runtime/host/mono",
        "//runtime/lua/state",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
        "//third_party:lua",
        "//third_party:mono_headers",
    ],
)

host_test(
    name = "allocation",
    assemblies = [":warm"],
    hosts = [
        "preemptive",
        "hybrid",
    ],
    plans = ":plans",
    program = ":allocation_cases",
)

cc_binary(
    name = "first_use_cases",
    srcs = glob(["allocation_hooks.*"]) + ["first_use_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//runtime/binding",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
        "//third_party:lua",
        "//third_party:mono_headers",
    ],
)

host_test(
    name = "first_use",
    hosts = [
        "preemptive",
        "il2cpp",
    ],
    plans = ":plans",
    program = ":first_use_cases",
)

cc_binary(
    name = "generic_wiring_cases",
    srcs = ["generic_wiring_test.cc"],
    deps = [
        "//runtime/binding",
        "//runtime/host/mono",
        "//tests/conformance:script_state",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)

host_test(
    name = "generic_wiring",
    assemblies = [":twins"],
    hosts = ["preemptive"],
    plans = ":twins_plans",
    program = ":generic_wiring_cases",
)

# It needs a fresh process.
host_test(
    name = "unnamed_assemblies",
    hosts = ["preemptive"],
    plans = ":plans",
    scripts = ["unnamed_assemblies.lua"],
)

host_test(
    name = "exception_memory",
    hosts = [
        "preemptive",
        "il2cpp",
        "unity_mono",
    ],
    plans = ":plans",
    scripts = ["exception_memory.lua"],
)

cc_binary(
    name = "retention_cases",
    srcs = ["retention_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//runtime/lua/state",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

host_test(
    name = "retention",
    assemblies = [
        "//runtime/managed:ZLua",
        "//tests/fixtures",
    ],
    data = glob(["retention/*.lua"]),
    is_slow = True,
    plans = "//tests/conformance:plans",
    program = ":retention_cases",
)

cc_binary(
    name = "own_coroutine_cases",
    srcs = ["own_coroutine_test.cc"],
    deps = [
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

host_test(
    name = "own_coroutine",
    assemblies = [
        "//runtime/managed:ZLua",
        "//tests/fixtures",
    ],
    hosts = ["preemptive"],
    plans = "//tests/conformance:plans",
    program = ":own_coroutine_cases",
)

cc_binary(
    name = "ended_thread_cases",
    srcs = ["ended_thread_test.cc"],
    deps = [
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
    ],
)

host_test(
    name = "ended_thread",
    hosts = ["preemptive"],
    plans = "//tests/conformance:plans",
    program = ":ended_thread_cases",
)

host_test(
    name = "thread_statics",
    assemblies = [":warm"],
    hosts = [
        "preemptive",
        "hybrid",
        "unity_mono",
    ],
    plans = ":plans",
    scripts = ["thread_statics.lua"],
)

cc_binary(
    name = "roots_cases",
    srcs = ["roots_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//platform",
        "//runtime/host",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
        "//tests/conformance:find_function",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
    ],
)

host_test(
    name = "roots",
    assemblies = [
        "//runtime/managed:ZLua",
        "//tests/fixtures",
    ],
    plans = "//tests/conformance:plans",
    program = ":roots_cases",
)

cc_binary(
    name = "wiring_cases",
    srcs = ["wiring_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//runtime/binding",
        "//runtime/host/il2cpp",
        "//tests/conformance:find_function",
        "//tests/conformance:script_state",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)

host_test(
    name = "wiring",
    data = [":wiring_cases"],
    hosts = ["il2cpp"],
    program = "wiring_test.sh",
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

cc_test(
    name = "formats_test",
    size = "small",
    srcs = ["formats_test.cc"],
    data = [
        "//tests/schema:v1_plans",
        "//tests/schema:v2_plans",
    ],
    deps = [
        "//runtime/binding",
        "//tests/fuzz:hostless_binder",
        "//tests/schema:file_editor",
        "//third_party:gtest_main",
    ],
)

cc_test(
    name = "block_pool_test",
    size = "small",
    srcs = ["block_pool_test.cc"],
    deps = [
        "//runtime/lua/heaps",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

cc_binary(
    name = "foreign_lua_cases",
    srcs = ["foreign_lua_test.cc"],
    deps = [
        "//runtime/api",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
    ],
)

host_test(
    name = "foreign_lua",
    hosts = ["preemptive"],
    plans = ":plans",
    program = ":foreign_lua_cases",
)
