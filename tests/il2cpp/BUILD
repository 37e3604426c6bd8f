load("//tests/conformance:host_test.bzl", "host_test")

package(default_testonly = True)

# The host's own logic. It needs no IL2CPP.
cc_test(
    name = "logic_test",
    size = "small",
    srcs = [
        "abi_test.cc",
        "exceptions_test.cc",
        "fails_with.h",
        "layout_test.cc",
        "runtime_double.cc",
        "runtime_double.h",
        "start_test.cc",
        "thunks_test.cc",
        "typed_entry_test.cc",
    ],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//platform",
        "//runtime/host/il2cpp",
        "//runtime/host/il2cpp:parts",
        "//third_party:gtest_main",
    ],
)

cc_binary(
    name = "real_build_cases",
    srcs = glob(["real_*"]) + ["fails_with.h"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//platform",
        "//runtime/host",
        "//runtime/host/il2cpp",
        "//runtime/host/il2cpp:parts",
        "//tests/conformance:find_function",
        "//tests/conformance:script_state",
        "//third_party:gtest_main",
    ],
)

# The Host interface, on each real build.
host_test(
    name = "real_build",
    assemblies = [
        "//runtime/managed:ZLua",
        "//tests/fixtures",
    ],
    hosts = ["il2cpp"],
    program = ":real_build_cases",
)
