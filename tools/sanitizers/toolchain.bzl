"""The C++ toolchain of --config=asan: clang with AddressSanitizer and UndefinedBehaviorSanitizer.

CI compiles everything a second time with it, so it is made to compile quickly: it optimizes only
what .bazelrc names, and it precompiles the libraries' headers, which halves the time of a typical file.
"""

# A source must be compiled with the same options as the precompiled header.
_FLAGS = [
    "-O0",
    "-fPIC",
    "-fvisibility=hidden",
    "-gline-tables-only",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    # Checks the indices of spans and views. AddressSanitizer sees no bounds inside a mapped file.
    "-D_GLIBCXX_ASSERTIONS",
    # GCC defines this itself.
    "-D__SANITIZE_ADDRESS__",
]
_CXX_FLAGS = ["-std=c++20", "-fvisibility-inlines-hidden"]

# The runtime is shared, so that a program can run under a `mono` that has it preloaded.
_LINK_FLAGS = ["--driver-mode=g++", "-fuse-ld=lld", "-fsanitize=address,undefined", "-shared-libsan"]

_PRECOMPILED = """
    algorithm array charconv chrono deque filesystem fstream functional future map memory mutex
    optional random set span sstream string thread unordered_map unordered_set vector
    flatbuffers/flatbuffers.h gmock/gmock.h
"""

# Bazel wants a path for each, though it runs few of them.
_TOOLS = ["ar", "cpp", "ld", "llvm-cov", "nm", "objcopy", "objdump", "strip"]

_BUILD = """\
load("@bazel_tools//tools/cpp:unix_cc_toolchain_config.bzl", "cc_toolchain_config")

filegroup(name = "none")

filegroup(name = "inputs", srcs = ["libraries.pch", "ignored.txt"])

cc_toolchain_config(
    name = "config",
    abi_libc_version = "local",
    abi_version = "local",
    compile_flags = {flags} + [
        "-fsanitize-ignorelist={folder}/ignored.txt",
        "-fsanitize-coverage-ignorelist={folder}/ignored.txt",
    ],
    compiler = "clang",
    cpu = "local",
    cxx_builtin_include_directories = ["/usr", "/dev/null"],  # The latter is the source of libraries.pch.
    cxx_flags = {cxx_flags} + ["-include-pch", "{folder}/libraries.pch"],
    host_system_name = "local",
    link_flags = {link_flags},
    supports_start_end_lib = True,
    target_libc = "local",
    target_system_name = "local",
    tool_paths = {tools},
    toolchain_identifier = "sanitizers",
)

cc_toolchain(
    name = "clang",
    all_files = ":inputs",
    compiler_files = ":inputs",
    dwp_files = ":none",
    linker_files = ":none",
    objcopy_files = ":none",
    strip_files = ":none",
    toolchain_config = ":config",
)

toolchain(
    name = "toolchain",
    toolchain = ":clang",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
"""

def _sanitizer_toolchain_impl(ctx):
    clang = ctx.which("clang")
    if not clang:
        fail("--config=asan needs clang; zmeta's tools/setup installs it.")

    # No path of this checkout gets into the file, so that checkouts can share a cache.
    command = [clang, "-x", "c++-header", "/dev/null", "-o", ctx.path("libraries.pch")]
    command += _FLAGS + _CXX_FLAGS + ["-fpch-instantiate-templates"]
    for header in _PRECOMPILED.replace("\n", " ").split(" "):
        if header:
            command += ["-include", header]
    result = ctx.execute(command, working_directory = "/")
    if result.return_code != 0:
        fail("clang cannot precompile the libraries' headers:\n" + result.stderr)

    runtimes = ctx.execute([clang, "-print-resource-dir"]).stdout.strip() + "/lib/linux"
    ctx.file("ignored.txt", ctx.read(ctx.attr._ignored))
    ctx.file("BUILD", _BUILD.format(
        cxx_flags = _CXX_FLAGS,
        flags = _FLAGS,
        folder = "external/" + ctx.name,
        link_flags = _LINK_FLAGS + ["-Wl,-rpath," + runtimes],
        tools = {name: "/usr/bin/" + name for name in _TOOLS} | {"gcc": str(clang)},
    ))

sanitizer_toolchain = repository_rule(
    implementation = _sanitizer_toolchain_impl,
    doc = "Defines :toolchain.",
    attrs = {"_ignored": attr.label(default = ":ignored.txt")},
    local = True,
)
