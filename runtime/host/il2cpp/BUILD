load("//tools/rules:joined.bzl", "joined_library")

exports_files(["game/zmeta_guard.cpp"])

# For a system where IL2CPP is linked into the program: --define=zmeta_il2cpp=static
config_setting(
    name = "static",
    define_values = {"zmeta_il2cpp": "static"},
)

joined_library(
    name = "parts",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "il2cpp_host.cc",
            "start.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["il2cpp_host.h"],
    ),
    defines = select({
        ":static": ["ZMETA_IL2CPP_STATIC=1"],
        "//conditions:default": [],
    }),
    textual_hdrs = ["game/zmeta_guard.cpp"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime/host",
    ],
)

joined_library(
    name = "il2cpp",
    srcs = [
        "il2cpp_host.cc",
        "start.cc",
    ],
    hdrs = ["il2cpp_host.h"],
    visibility = [
        "//runtime/api:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        ":parts",
        "//platform",
        "//platform:process",
        "//platform:text",
        "//runtime/host",
    ],
)
