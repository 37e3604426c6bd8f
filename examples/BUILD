load("//tools/rules:csharp.bzl", "csharp_library")

package(default_visibility = ["//tests:__subpackages__"])

csharp_library(
    name = "arena",
    srcs = ["arena/Arena.cs"],
    out = "Arena.dll",
)

csharp_library(
    name = "mods",
    srcs = ["arena_day/Mods.cs"],
    out = "Mods.dll",
    deps = [
        ":arena",
        "//runtime/managed:ZLua",
    ],
)

filegroup(
    name = "files",
    srcs = glob(["*/**"]),
)
