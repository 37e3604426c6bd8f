load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "metadata",
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
    ],
)

# What the builder's version is a hash of.
filegroup(
    name = "sources",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//builder/planner:__pkg__"],
)
