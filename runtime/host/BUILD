load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "host",
    visibility = [
        "//runtime/api:__pkg__",
        "//runtime/binding:__pkg__",
        "//runtime/host:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//platform:text",
    ],
)

# The Unity package must keep from the linker what this calls by name.
exports_files(
    ["reflection.cc"],
    visibility = ["//tests/unity:__pkg__"],
)
