load("//tools/rules:joined.bzl", "joined_library")

# Opens the input assemblies and all that they reference, and resolves the types in them.
joined_library(
    name = "assemblies",
    visibility = ["//builder/planner:__pkg__"],
    deps = [
        "//builder/metadata",
        "//platform",
        "//platform:file_names",
        "//platform:text",
        "//schema",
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
