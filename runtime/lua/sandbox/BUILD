load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")

embedded_file(
    name = "globals_source",
    src = "globals.lua",
    symbol = "zmeta::lua::SandboxGlobalsSource",
)

# Turns a new state into a sandbox.
joined_library(
    name = "sandbox",
    visibility = ["//runtime/lua:__pkg__"],
    deps = [
        ":globals_source",
        "//runtime/lua/zlua",
    ],
)
