load("//tools/rules:joined.bzl", "joined_library")

# Calls from C# to Lua, and the Lua values that C# holds.
joined_library(
    name = "delegates",
    visibility = [
        "//runtime/devtools/profiler:__pkg__",
        "//runtime/lua/types:__pkg__",
    ],
    deps = ["//runtime/lua/calls"],
)
