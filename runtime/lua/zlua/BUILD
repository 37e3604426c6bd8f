load("//tools/rules:joined.bzl", "joined_library")

# The default dialect.
joined_library(
    name = "zlua",
    visibility = [
        "//runtime/devtools:__subpackages__",
        "//runtime/lua:__pkg__",
        "//runtime/lua/module:__pkg__",
        "//runtime/lua/sandbox:__pkg__",
        "//runtime/lua/xlua:__pkg__",
    ],
    deps = ["//runtime/lua/types"],
)
