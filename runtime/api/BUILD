package(default_visibility = ["//visibility:public"])

exports_files(["zmeta.h"])

# It leaves the choice of a Lua to whatever links it.
cc_library(
    name = "api",
    srcs = [
        "script_services.cc",
        "script_services.h",
        "zmeta.cc",
    ],
    hdrs = ["zmeta.h"],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
        "//runtime/lua",
        "//runtime/plan",
        "//third_party:lua_headers",
    ],
    alwayslink = True,
)

cc_binary(
    name = "libzmeta.so",
    additional_linker_inputs = ["exports.map"],
    linkopts = [
        "-Wl,--version-script=$(location exports.map)",
        "-Wl,-soname,libzmeta.so",
        # A Lua that is linked in must not be displaced by another plugin's.
        "-Wl,-Bsymbolic-functions",
    ],
    linkshared = True,
    deps = [
        ":api",
        "//third_party:lua_shipped",
    ],
)
