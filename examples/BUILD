load("//tools/rules:csharp.bzl", "csharp_library")

package(default_visibility = ["//tests:__subpackages__"])

csharp_library(
    name = "arena",
    srcs = ["arena/Arena.cs"],
    out = "Arena.dll",
)

filegroup(
    name = "files",
    srcs = glob(["*/**"]),
)
