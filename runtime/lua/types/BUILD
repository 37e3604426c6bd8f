load("//tools/rules:joined.bzl", "joined_library")

# Type tables and metatables.
joined_library(
    name = "types",
    visibility = ["//runtime/lua/zlua:__pkg__"],
    deps = ["//runtime/lua/delegates"],
)
