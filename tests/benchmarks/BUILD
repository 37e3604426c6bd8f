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

csharp_library(
    name = "frame",
    srcs = ["Frame.cs"],
    out = "Frame.dll",
    deps = ["//runtime/managed:ZLua"],
)

csharp_library(
    name = "play",
    srcs = ["Play.cs"],
    out = "Play.dll",
    deps = ["//runtime/managed:ZLua"],
)

genrule(
    name = "cold_source",
    outs = ["Cold.cs"],
    cmd = "python3 $(location generate_classes.py) 200 > $@",
    tools = ["generate_classes.py"],
)

csharp_library(
    name = "cold",
    srcs = ["Cold.cs"],
    out = "Cold.dll",
)

csharp_library(
    name = "host",
    srcs = ["Host.cs"],
    out = "Host.dll",
    deps = ["//runtime/managed:ZLua"],
)

csharp_binary(
    name = "mono_host",
    srcs = ["Host.cs"],
    out = "MonoHost.exe",
    deps = ["//runtime/managed:ZLua"],
)

GUARD = "//runtime/host/il2cpp:game/zmeta_guard.cpp"

ASSEMBLIES = [
    ":assembly",
    ":cold",
    ":frame",
    ":host",
    ":play",
    "//runtime/managed:ZLua",
]

# All that an IL2CPP must compile for tools/bench to use its Player; see docs/performance.md. The
# builder is among the sources, since as a tool it would be compiled a second time.
genrule(
    name = "player",
    srcs = ASSEMBLIES + [
        "link.xml",
        "//builder/cli:zmeta",
        GUARD,
    ],
    outs = ["player.tar"],
    cmd = "$(location gather.sh) $(location //builder/cli:zmeta) $@ $(location link.xml) $(location %s) " % GUARD +
          " ".join(["$(location %s)" % assembly for assembly in ASSEMBLIES]),
    tools = ["gather.sh"],
)

zmeta_plans(
    name = "plans",
    assemblies = [
        ":assembly",
        ":frame",
        ":play",
    ],
    system_references = True,
    visibility = ["//tests/check:__pkg__"],
)

cc_binary(
    name = "launcher",
    srcs = ["launcher.cc"],
)

cc_binary(
    name = "il2cpp_main",
    srcs = ["il2cpp_main.cc"],
    linkopts = ["-ldl"],
)

cc_binary(
    name = "libcounter.so",
    srcs = ["counter.cc"],
    linkshared = True,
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

# What it takes to run a workload with C# as the host.
filegroup(
    name = "hosts",
    srcs = ASSEMBLIES + [
        ":il2cpp_main",
        ":launcher",
        ":mono_host",
        ":plans",
        "//builder/cli:zmeta",
        "//runtime/api:libzmeta.so",
    ],
)

sh_test(
    name = "instructions_test",
    size = "medium",
    srcs = ["instructions_test.sh"],
    data = [
        "calls.lua",
        "ceilings.toml",
        "frame.lua",
        "measure.lua",
        "pauses.lua",
        ":hosts",
        ":libcounter.so",
        "//tools/benchmark",
    ],
    tags = ["optimized_only"],
)

sh_test(
    name = "report_test",
    size = "small",
    srcs = ["report_test.sh"],
    data = [
        "calls.lua",
        "frame.lua",
        "pauses.lua",
        "report_test.py",
        "//tools/benchmark",
    ],
)

filegroup(
    name = "lua_files",
    srcs = glob(["*.lua"]),
    visibility = ["//tests/check:__pkg__"],
)
