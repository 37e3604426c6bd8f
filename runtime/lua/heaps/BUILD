load("//tools/rules:joined.bzl", "joined_library")

# Lua's memory, what each heap holds of the other, and how both are collected.
joined_library(
    name = "heaps",
    visibility = [
        "//runtime/lua/values:__pkg__",
        "//tests/memory:__pkg__",
        "//tests/runtime:__pkg__",
    ],
    deps = ["//runtime/lua/state"],
)
