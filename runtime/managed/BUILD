load("//tools/rules:csharp.bzl", "csharp_library")

csharp_library(
    name = "ZLua",
    srcs = glob(["*.cs"]),
    out = "ZLua.dll",
    visibility = ["//visibility:public"],
)
