package(default_visibility = ["//visibility:public"])

exports_files([
    "exports.map",
    "zmeta.h",
])

cc_library(
    name = "api",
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
        "//runtime/devtools/profiler",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
        "//runtime/lua",
        "//runtime/plan",
        "//third_party:lua",
    ],
    alwayslink = True,
)

cc_binary(
    name = "libzmeta.so",
    additional_linker_inputs = ["exports.map"],
    linkopts = [
        "-Wl,--version-script=$(location exports.map)",
        "-Wl,-soname,libzmeta.so",
        # Its Lua must not be displaced by another plugin's.
        "-Wl,-Bsymbolic-functions",
    ],
    linkshared = True,
    deps = [":api"],
)
