load("//tools/rules:joined.bzl", "joined_library")

# Follows values through a tree, and notes what is wrong and what is used.
joined_library(
    name = "flow",
    visibility = [
        "//builder/tools/check:__pkg__",
        "//builder/tools/link:__pkg__",
    ],
    deps = [
        "//builder/tools",
        "//builder/tools/check/syntax",
    ],
)
