# The windows_* scripts of the folder above compile the C++ here.
load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

csharp_library(
    name = "game",
    srcs = ["Game.cs"],
    out = "Game.dll",
)

zmeta_plans(
    name = "plans",
    assemblies = [":game"],
    system_references = True,
    tags = ["manual"],
)
