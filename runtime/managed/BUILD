load("//tools/rules:csharp.bzl", "csharp_library")

csharp_library(
    name = "ZLua",
    srcs = glob(["*.cs"]),
    out = "ZLua.dll",
    visibility = ["//visibility:public"],
)

exports_files(
    ["Support.cs"],
    visibility = ["//runtime/host/mono:__pkg__"],
)

# The Unity package compiles them itself.
filegroup(
    name = "sources",
    srcs = glob(["*.cs"]),
    visibility = ["//visibility:public"],
)
