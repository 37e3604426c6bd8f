load("//tools/rules:joined.bzl", "joined_library")

# Which C# objects Lua holds.
joined_library(
    name = "heaps",
    visibility = ["//runtime/lua/values:__pkg__"],
    deps = ["//runtime/lua/state"],
)
