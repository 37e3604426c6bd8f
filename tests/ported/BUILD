# The programs that the tests run on IL2CPP, built for other machines. tests/conformance/run_on_host.py
# says how they take the place of this machine's.
load("//tools/ports:ports.bzl", "port_program")
load(":programs.bzl", "amalgamate_programs", "elf_programs", "test_objects")

package(default_testonly = True)

cc_library(
    name = "editor_double",
    srcs = ["editor_double.cc"],
)

amalgamate_programs()

[elf_programs(port) for port in ("linux-arm64", "linux-armv7")]

port_program(
    name = "windows-x64_driver",
    objects = [
        "//tools/ports:windows-x64_library",
        "//tools/ports:windows-x64_objects_library_platform",  # The port's link wraps mbrtowc.
    ] + test_objects(
        "windows-x64",
        [
            "googletest",
            "shared_driver",
            "state",
        ],
    ),
    port = "windows-x64",
    program = "driver",
)
