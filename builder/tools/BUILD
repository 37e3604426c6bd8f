load("//tools/rules:joined.bzl", "joined_library")

# What the commands in the folders below share: a folder of plans, and its types and members as text.
joined_library(
    name = "tools",
    visibility = [
        "//builder/tools:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//platform",
        "//platform:file_names",
        "//schema/model",
        "//third_party:json",
    ],
)
