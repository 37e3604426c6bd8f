package(default_visibility = ["//visibility:public"])

exports_files([
    "exports.map",
    "zmeta.h",
])

# All that a release Player has.
cc_library(
    name = "release",
    srcs = [
        "script_services.cc",
        "script_services.h",
        "zmeta.cc",
    ],
    hdrs = ["zmeta.h"],
    local_defines = ["ZMETA_EXPORTS"],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
        "//runtime/lua",
        "//runtime/plan",
        "//third_party:lua",
    ],
    alwayslink = True,
)

# With the debugger and the profiler, which announce themselves as the library loads.
cc_library(
    name = "api",
    deps = [
        ":release",
        "//runtime/devtools/debugger",
        "//runtime/devtools/profiler",
        "//runtime/devtools/reload",
    ],
)

[cc_binary(
    name = name,
    additional_linker_inputs = ["exports.map"],
    linkopts = [
        "-Wl,--version-script=$(location exports.map)",
        "-Wl,-soname,libzmeta.so",
        # Its Lua must not be displaced by another plugin's.
        "-Wl,-Bsymbolic-functions",
    ],
    linkshared = True,
    deps = [library],
) for name, library in (
    ("libzmeta.so", ":api"),
    ("release/libzmeta.so", ":release"),
)]
