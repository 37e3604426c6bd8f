load("//tools/rules:joined.bzl", "joined_library")

# Calls from Lua to C#: methods, overloads, fields and properties.
joined_library(
    name = "calls",
    visibility = ["//runtime/lua/delegates:__pkg__"],
    deps = ["//runtime/lua/values"],
)
