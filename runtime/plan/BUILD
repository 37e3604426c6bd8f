load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "plan",
    visibility = [
        "//runtime/api:__pkg__",
        "//runtime/binding:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime:statistics",
        "//schema",
    ],
)
