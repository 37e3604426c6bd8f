load("//tools/rules:csharp.bzl", "csharp_binary", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")
load(":scale.bzl", "scale_assembly")

csharp_library(
    name = "assembly",
    srcs = [
        "Bench.cs",
        "Crowd.cs",
    ],
    out = "Bench.dll",
)

zmeta_plans(
    name = "plans",
    assemblies = [":assembly"],
    system_references = True,
    visibility = ["//tests/check:__pkg__"],
)

cc_binary(
    name = "launcher",
    srcs = ["launcher.cc"],
)

cc_binary(
    name = "mono_alone",
    srcs = ["mono_alone.cc"],
    deps = ["@zmeta_mono//:library"],
)

csharp_binary(
    name = "list_members",
    srcs = ["ListMembers.cs"],
    out = "ListMembers.exe",
)

[
    scale_assembly(
        name = "scale_%d" % type_count,
        type_count = type_count,
    )
    for type_count in (100, 10000, 100000)
]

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

sh_test(
    name = "report_test",
    size = "small",
    srcs = ["report_test.sh"],
    data = [
        "report_test.py",
        "//tools/benchmark",
    ],
)

filegroup(
    name = "lua_files",
    srcs = glob(["*.lua"]),
    visibility = ["//tests/check:__pkg__"],
)
