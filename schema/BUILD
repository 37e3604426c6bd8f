load("//tools/rules:flatbuffers.bzl", "flatbuffer_header")

exports_files(
    ["zmeta.fbs"],
    visibility = ["//tests:__subpackages__"],
)

flatbuffer_header(
    name = "records",
    src = "zmeta.fbs",
)

cc_library(
    name = "schema",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder/cli:__pkg__",
        "//builder/planner:__pkg__",
        "//builder/tools:__subpackages__",
        "//builder/writer:__pkg__",
        "//runtime/plan:__pkg__",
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
