load("//tools/rules:csharp.bzl", "csharp_library")

csharp_library(
    name = "ZLua",
    srcs = glob(["*.cs"]),
    out = "ZLua.dll",
    visibility = ["//visibility:public"],
)

# The Unity package compiles them itself.
filegroup(
    name = "sources",
    srcs = glob(["*.cs"]),
    visibility = ["//visibility:public"],
)
