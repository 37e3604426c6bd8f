"""Builds the test programs for a port, from amalgamations and the port's own libzmeta."""

load("//tools/ports:amalgamation.bzl", "amalgamation")
load("//tools/ports:ports.bzl", "port_objects", "port_program")

_STATE = "//tests/conformance:unlinked_state"
_CASES = ["state", "googletest", "googletest_main"]

# For each program that is linked with libzmeta's objects, the parts that it needs besides.
STATIC_PROGRAMS = {
    "//runtime/player:zmeta-player": ["editor_double"],
    "//tests/il2cpp:real_build_cases": _CASES,
    "//tests/robustness:harness": _CASES,
    "//tests/runtime:first_use_cases": _CASES,
    "//tests/runtime:retention_cases": _CASES,
    "//tests/runtime:roots_cases": _CASES,
    "//tests/runtime:wiring_cases": _CASES,
}

_DRIVER = "//tests/conformance:shared_driver"
_ARCHIVE_HOST = "//tests/embedding:archive_host"
_MODULE = "//tests/embedding:libnative_module.so"
_WEB_PLAYER = "//tests/ported:web_player_double"

# GoogleTest's headers and libedit's are the same for every machine.
_FLAGS = "-O0 -fno-sanitize=undefined -idirafter /usr/include"
_GOOGLETEST_FLAGS = "-w -I /usr/src/googletest/googletest -I /usr/src/googletest/googlemock"

_GOOGLETEST = {
    "googletest": ["gtest-all.cc", "gmock-all.cc"],
    "googletest_main": ["gmock_main.cc"],
}

# buildifier: disable=unnamed-macro
def amalgamate_programs():
    """Makes PART_source for each part that test_objects compiles. A program is a part by its name."""
    for part, files in _GOOGLETEST.items():
        native.genrule(
            name = part + "_source",
            outs = [part + ".cpp"],
            cmd = "printf '#include \"src/%s\"\\n' " + " ".join(files) + " >$@",
        )
    labels = STATIC_PROGRAMS.keys() + [_DRIVER, _ARCHIVE_HOST, _MODULE, "//tests/ported:editor_double", "//tests/ported:glibc_gaps", _WEB_PLAYER]
    for part, label in [("state", _STATE)] + [(Label(label).name, label) for label in labels]:
        amalgamation(
            name = part + "_source",
            out = part + ".cpp",
            tags = ["manual"],
            without = ["//runtime/api"] + ([] if label == _STATE else [_STATE]),
            deps = [label],
        )

# buildifier: disable=unnamed-macro
def test_objects(port, parts, flags = ""):
    """Compiles parts, unless that was asked for earlier.

    Args:
      port: A key of PORTS.
      parts: Their names.
      flags: Further options.

    Returns:
      The labels of their objects.
    """
    names = ["%s_%s" % (port, part) for part in parts]
    for name, part in zip(names, parts):
        if not native.existing_rule(name):
            port_objects(
                name = name,
                flags = " ".join([_FLAGS, _GOOGLETEST_FLAGS if part in _GOOGLETEST else "", flags]),
                port = port,
                sources = [":%s_source" % part],
            )
    return names

def _link(port, label, objects, flags = ""):
    name = "%s_%s_program" % (port, Label(label).name)
    path = "programs/%s/%s" % (Label(label).package, Label(label).name)

    # So that Zig need not build a libc++ besides the library's.
    port_program(name = name, flags = "-fPIC " + flags, objects = objects, port = port, program = path)
    return name

# buildifier: disable=unnamed-macro
def elf_programs(port):
    """Makes PORT_programs, which fills PORT/programs, and PORT_drivers, which is enough for scripts.

    Args:
      port: A key of PORTS, for Linux.
    """
    library = port + "_library"
    native.genrule(
        name = library,
        srcs = ["//tools/ports:%s_development_library" % port],
        outs = [port + "/programs/runtime/api/libzmeta.so"],
        cmd = "cp $< $@",
        tags = ["manual"],
    )
    finds_library = "-Wl,-rpath,'$$ORIGIN/../../runtime/api'"

    # Both drivers load the library that is shipped.
    driver = test_objects(port, [Label(_DRIVER).name, "state", "googletest", "glibc_gaps"]) + [library]
    drivers = [library] + [
        _link(port, label, driver, finds_library)
        for label in (_DRIVER, "//tests/conformance:driver")
    ]
    objects = ["//tools/ports:%s_%s" % (port, part) for part in ("objects", "development_objects")]
    others = [
        _link(port, label, test_objects(port, [Label(label).name], "-x c -std=c11") + [library], flags)
        for label, flags in ((_ARCHIVE_HOST, finds_library), (_MODULE, "-shared"))
    ] + [
        _link(port, label, test_objects(port, [Label(label).name, "glibc_gaps"] + parts) + objects)
        for label, parts in STATIC_PROGRAMS.items()
    ]
    native.filegroup(name = port + "_drivers", srcs = drivers, tags = ["manual"])
    native.filegroup(name = port + "_programs", srcs = drivers + others, tags = ["manual"])

# buildifier: disable=unnamed-macro
def web_objects(port):
    """Makes PORT_test_objects. On the web, whoever has a game's objects must link each program.

    Args:
      port: A key of PORTS, for the web.
    """
    parts = [Label(label).name for label in STATIC_PROGRAMS.keys() + [_DRIVER, _WEB_PLAYER]] + _CASES + ["editor_double"]
    in_c = [Label(label).name for label in (_ARCHIVE_HOST, _MODULE)]
    native.filegroup(
        name = port + "_test_objects",
        srcs = test_objects(port, parts) + test_objects(port, in_c, "-x c -std=c11"),
        tags = ["manual"],
    )
