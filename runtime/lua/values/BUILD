load("//tools/rules:joined.bzl", "joined_library")

# Conversions between Lua values and C# values.
joined_library(
    name = "values",
    visibility = ["//runtime/lua/calls:__pkg__"],
    deps = ["//runtime/lua/heaps"],
)
