load("//tools/rules:joined.bzl", "joined_library")

# `zmeta link-xml`: what the analysis and the usage files found, written for a linker.
joined_library(
    name = "link",
    visibility = [
        "//builder/cli:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        "//builder/tools/check/flow",
        "//platform",
        "//third_party:pugixml",
    ],
)
