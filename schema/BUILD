load("//tools/rules:flatbuffers.bzl", "flatbuffer_header")
load("//tools/rules:joined.bzl", "joined_library")

exports_files(
    ["zmeta.fbs"],
    visibility = ["//tests:__subpackages__"],
)

flatbuffer_header(
    name = "records",
    src = "zmeta.fbs",
)

joined_library(
    name = "schema",
    visibility = [
        "//builder/planner:__subpackages__",
        "//builder/writer:__pkg__",
        "//runtime/plan:__pkg__",
        "//schema/model:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":records",
        "//third_party:xxhash",
    ],
)

# What the builder's version is a hash of.
filegroup(
    name = "sources",
    srcs = glob([
        "*.cc",
        "*.fbs",
        "*.h",
    ]),
    visibility = ["//builder/planner:__pkg__"],
)
