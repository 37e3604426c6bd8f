load("//tools/rules:joined.bzl", "joined_library")

# The module `zmeta`, which both dialects have.
joined_library(
    name = "module",
    visibility = [
        "//runtime/devtools/reload:__pkg__",
        "//runtime/lua:__pkg__",
    ],
    deps = ["//runtime/lua/zlua"],
)
