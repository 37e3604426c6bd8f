"""The systems that the amalgamated sources are built for, and how.

A port's targets are manual, since they need the compilers that tools/cross and tools/package install.
"""

_ZIG = "@zmeta_zig//:installed/run"
_EXPORTS = "//runtime/api:exports.map"
_ELF_LIBRARY = "-shared -Wl,--no-undefined -Wl,-Bsymbolic -Wl,--version-script=$(location %s)" % _EXPORTS

def _port(compiler, flags = "", link = "", library = "libzmeta.so", library_link = _ELF_LIBRARY, suffix = ""):
    return struct(
        compiler = compiler,
        flags = flags,
        library = library,
        library_link = library_link,
        link = link,
        suffix = suffix,
    )

# Zig is Clang with the headers and C libraries of many systems, and a libc++ that it links
# statically. By default it adds debug information, and removes asserts.
def _zig(target):
    return "$(location %s) c++ -target %s -g0 -UNDEBUG" % (_ZIG, target)

# This glibc is older than Ubuntu 20.04's.
def _linux(machine, abi = "gnu", processor = "", flags = ""):
    return _port(
        compiler = _zig("%s-linux-%s.2.28 %s" % (machine, abi, processor)),
        flags = "-fomit-frame-pointer " + flags,
        link = "-Wl,--gc-sections -ffunction-sections -fdata-sections",  # Zig builds its libc++ alike.
    )

def _macos(machine):
    return _port(
        compiler = _zig(machine + "-macos.11.0"),
        library = "libzmeta.dylib",
        library_link = "-shared -Wl,-install_name,@rpath/libzmeta.dylib",
        # Signing adds to the header, and without room for that it overwrites the code.
        link = "-Wl,-dead_strip -Wl,-headerpad,0x1000",
    )

# Floats are computed in floating registers, as on Android. For this ABI Zig switches one of the
# processor's features off, which crashes Clang unless it is switched on again.
_SOFTFP = "-mcpu=cortex_a9+thumb_mode -mfloat-abi=softfp -Xclang -target-feature -Xclang +vfp2"

# Unity's Players have either kind of exceptions. Emscripten's libraries are built for each.
def _web(exceptions):
    return _port(compiler = "em++ " + exceptions, flags = "-fno-PIC", suffix = ".js")

# Xcode will link this with the libc++ of the device, so it is compiled against older headers than
# Zig's. The C library's headers are those of macOS, which declare iOS's too.
_IOS = _port(
    compiler = "clang++ --target=arm64-apple-ios13.0 -nostdlibinc -isystem /usr/include/c++/v1",
    flags = "-idirafter $$(dirname $(location %s))/lib/zig/libc/include/any-macos-any" % _ZIG,
    library = "libzmeta.a",
)

PORTS = {
    # For CI, which has no time for more.
    "here": _port(compiler = "clang++", flags = "-O0", link = "-pthread"),
    "ios": _IOS,
    "linux-arm64": _linux("aarch64"),
    # Floats are passed in integer registers, as on Android.
    "linux-armv7": _linux("arm", "gnueabi", processor = "-mcpu=cortex_a9", flags = _SOFTFP),
    "linux-x64": _linux("x86_64"),
    "macos-arm64": _macos("aarch64"),
    "macos-x64": _macos("x86_64"),
    "web": _web("-fexceptions"),
    "web-wasm-exceptions": _web("-fwasm-exceptions -sSUPPORT_LONGJMP=wasm"),
    "windows-x64": _port(
        compiler = "x86_64-w64-mingw32-g++-posix",
        # A section for each function would keep the linker busy for minutes.
        flags = "-D_WIN32_WINNT=0x0A00 -Wa,-mbig-obj -Wno-restrict -fno-function-sections -fno-data-sections",
        library = "zmeta.dll",
        library_link = "-shared",
        link = "-static -Wl,--wrap=mbrtowc",  # See platform/windows_paths.cc.
        suffix = ".exe",
    ),
}

def _run(name, port, srcs, out, command, **kwargs):
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [out],
        cmd = PORTS[port].compiler + " " + command + " -o $@",
        message = "Building " + out,
        # Zig and Emscripten keep their own libraries in a cache outside the sandbox.
        tags = [] if port == "here" else ["manual", "no-sandbox"],
        tools = [_ZIG] if _ZIG in PORTS[port].compiler + command else [],
        **kwargs
    )

def port_objects(name, port, sources, flags = "", **kwargs):
    """A filegroup of objects, compiled as the sources' own flags.rsp says.

    Args:
      name: The filegroup's name.
      port: A key of PORTS.
      sources: Labels of one amalgamation each.
      flags: Further options, which win over the others.
      **kwargs: Common attributes.
    """
    common = ["//tools/ports:flags.rsp", "//tools/ports:include"]
    options = "@$(location {}) -isystem $(location {}) -Wall -Wextra -Werror".format(*common)
    objects = [name + "_" + Label(source).name for source in sources]
    for target, source in zip(objects, sources):
        command = "%s %s %s -c $(location %s)" % (options, PORTS[port].flags, flags, source)
        _run(target, port, common + [source], "%s/objects/%s.o" % (port, target), command, **kwargs)
    native.filegroup(name = name, srcs = objects, tags = ["manual"], **kwargs)

def port_program(name, port, objects, program, flags = "", **kwargs):
    """Links PORT/PROGRAM, with the suffix that programs have there.

    Args:
      name: The target's name.
      port: A key of PORTS.
      objects: Targets of port_objects, or libraries.
      program: The file's name.
      flags: Further options.
      **kwargs: Common attributes.
    """
    command = "$(SRCS) %s %s" % (PORTS[port].link, flags)
    _run(name, port, objects, "%s/%s%s" % (port, program, PORTS[port].suffix), command, **kwargs)

def port_library(name, port, objects, folder = "", **kwargs):
    """Makes the port's libzmeta, which is stripped if it is shared.

    Args:
      name: The target's name.
      port: A key of PORTS.
      objects: Targets of port_objects.
      folder: One within the port's, with its slash.
      **kwargs: Common attributes.
    """
    settings = PORTS[port]
    out = "%s/%s%s" % (port, folder, settings.library)
    if settings.library.endswith(".a"):
        native.genrule(
            name = name,
            srcs = objects,
            outs = [out],
            cmd = "llvm-ar --format=darwin rcs $@ $(SRCS)",
            tags = ["manual"],
            **kwargs
        )
        return
    soname = "-Wl,-soname," + settings.library if settings.library.endswith(".so") else ""
    inputs = " ".join(["$(locations %s)" % target for target in objects])
    command = "%s -s %s %s %s" % (inputs, settings.link, settings.library_link, soname)
    _run(name, port, objects + [_EXPORTS], out, command, **kwargs)
