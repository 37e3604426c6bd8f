load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "binding",
    visibility = [
        "//runtime/api:__pkg__",
        "//runtime/lua/state:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        "//platform:glob",
        "//platform:text",
        "//runtime:statistics",
        "//runtime/host",
        "//runtime/plan",
        "//schema/model",
    ],
)

# The Unity package must keep from the linker what this calls by name.
exports_files(
    ["core_calls.cc"],
    visibility = ["//tests/unity:__pkg__"],
)
