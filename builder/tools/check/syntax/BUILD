load("//tools/rules:joined.bzl", "joined_library")

# Reads Lua source into a tree.
joined_library(
    name = "syntax",
    visibility = [
        "//builder/tools/check/flow:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = ["//platform:text"],
)
