# Bazel rules for what is not C++: FlatBuffers schemas, C#, IL, embedded files and plans.
load(":standalone.bzl", "standalone_binary")

# What zmeta_plans runs in other workspaces. Here it would compile the builder a second time.
standalone_binary(
    name = "zmeta",
    binary = "//builder/cli:zmeta",
    tags = ["manual"],
    visibility = ["//visibility:public"],
)
