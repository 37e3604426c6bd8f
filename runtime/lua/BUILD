# What a dialect builds on.
cc_library(
    name = "core",
    srcs = glob(
        ["*.cc"],
        exclude = ["runtime.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["runtime.h"],
    ),
    visibility = ["//runtime/lua:__subpackages__"],
    deps = [
        "//platform",
        "//runtime:error",
        "//runtime/binding",
        "//third_party:lua_headers",
    ],
)

# The Unity package must keep from the linker what this calls by name.
exports_files(
    ["core_calls.cc"],
    visibility = ["//tests/unity:__pkg__"],
)

cc_library(
    name = "lua",
    srcs = ["runtime.cc"],
    hdrs = ["runtime.h"],
    visibility = [
        "//runtime/api:__pkg__",
        "//tests/player:__pkg__",
    ],
    deps = [
        ":core",
        "//runtime/lua/xlua",
    ],
)
