load("//tools/rules:joined.bzl", "joined_library")

# `zmeta check`. `zmeta link-xml` runs the same analysis.
joined_library(
    name = "check",
    visibility = [
        "//builder/cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//builder/tools/check/flow",
        "//platform",
        "//platform:file_names",
        "//third_party:json",
    ],
)
