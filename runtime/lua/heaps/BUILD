load("//tools/rules:joined.bzl", "joined_library")

# Lua's memory, and which C# objects Lua holds.
joined_library(
    name = "heaps",
    visibility = [
        "//runtime/lua/values:__pkg__",
        "//tests/runtime:__pkg__",
    ],
    deps = ["//runtime/lua/state"],
)
