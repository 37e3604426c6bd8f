load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "writer",
    linkopts = ["-pthread"],
    visibility = [
        "//builder/cli:__pkg__",
        "//builder/tools/stubs:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        "//builder/planner",
        "//platform",
        "//platform:file_names",
        "//platform:publishing",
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
