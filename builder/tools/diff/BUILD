load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "diff",
    visibility = [
        "//builder/cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//builder/tools",
        "//third_party:json",
    ],
)
