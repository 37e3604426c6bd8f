# The programs that the tests run on IL2CPP, built for other machines. tests/conformance/run_on_host.py
# says how they take the place of this machine's.
load("//tools/ports:amalgamation.bzl", "amalgamation")
load("//tools/ports:ports.bzl", "port_program")
load(":programs.bzl", "amalgamate_programs", "elf_programs", "test_objects", "web_objects")

package(default_testonly = True)

cc_library(
    name = "editor_double",
    srcs = ["editor_double.cc"],
)

cc_library(
    name = "glibc_gaps",
    srcs = ["glibc_gaps.cc"],
)

amalgamate_programs()

[elf_programs(port = port) for port in ("linux-arm64", "linux-armv7")]

port_program(
    name = "windows-x64_driver",
    objects = [
        "//tools/ports:windows-x64_library",
        "//tools/ports:windows-x64_objects_library_platform",  # The port's link wraps mbrtowc.
    ] + test_objects(
        parts = [
            "googletest",
            "shared_driver",
            "state",
        ],
        port = "windows-x64",
    ),
    port = "windows-x64",
    program = "driver",
)

cc_library(
    name = "web_player_double",
    srcs = ["web_player_double.cc"],
    deps = [
        "//runtime/host/il2cpp",
        "//tests/conformance:find_function",
        "//tests/conformance:script_state",
    ],
)

[web_objects(port = port) for port in ("web", "web-wasm-exceptions")]

# Bazel refuses to build tests both as tests and as the dependencies of something else.
amalgamation(
    name = "host_free_source",
    out = "host_free.cpp",
    tags = ["manual"],
    without = ["//runtime/api"],
    deps = [
        "//tests/il2cpp:logic_test",
        "//tests/platform:platform_test",
        "//tests/platform:text_test",
        "//tests/schema:schema_test",
    ],
)

[port_program(
    name = port + "_host_free_program",
    objects = ["//tools/ports:%s_objects" % port] + test_objects(
        parts = [
            "googletest",
            "googletest_main",
            "host_free",
        ] + (["glibc_gaps"] if port == "linux-armv7" else []),
        port = port,
    ),
    port = port,
    program = "host_free",
) for port in ("linux-arm64", "linux-armv7", "windows-x64")]
