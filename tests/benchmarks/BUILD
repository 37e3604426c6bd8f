load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

csharp_library(
    name = "assembly",
    srcs = ["Bench.cs"],
    out = "Bench.dll",
)

zmeta_plans(
    name = "plans",
    assemblies = [":assembly"],
    system_references = True,
)

cc_binary(
    name = "launcher",
    srcs = ["launcher.cc"],
)

# What it takes to run calls.lua.
filegroup(
    name = "warm",
    srcs = [
        ":assembly",
        ":launcher",
        ":plans",
        "//runtime/player:zmeta-player",
    ],
)

sh_test(
    name = "instructions_test",
    size = "medium",
    srcs = ["instructions_test.sh"],
    data = [
        "calls.lua",
        "ceilings.toml",
        "measure.lua",
        ":warm",
        "//tools/benchmark",
    ],
    tags = ["optimized_only"],
)
