load("//tests/conformance:host_test.bzl", "host_test")
load("//tools/rules:csharp.bzl", "csharp_library")

package(default_testonly = True)

[csharp_library(
    name = folder.replace("/", "_") + name.lower(),
    srcs = ["Shelf.cs"],
    out = folder + name + ".dll",
    flags = ["-define:EDITED"] if folder else [],
) for name in ("Stripped", "Unstamped") for folder in ("", "edited/")]

# In the order of gather.sh's arguments.
INPUTS = [
    "link.xml",
    "//runtime/host/il2cpp:game/zmeta_guard.cpp",
    "//tests/fixtures:late",
    ":unstamped",
    ":stripped",
    "//examples:arena",
    "//runtime/managed:ZLua",
    "//tests/embedding:game",
    "//tests/fixtures",
    "//tests/fixtures:core",
    "//tests/fixtures:unplanned",
    "//tests/memory:heaps",
    "//tests/overloads:assembly",
    "//tests/robustness:mods",
    "//tests/robustness:probe",
    "//tests/weaving:clinic",
    "//tests/xlua:farm",
]

# All that an IL2CPP must compile for its Player to run every test; see docs/hosts.md. The builder
# is among the sources, since as a tool it would be compiled a second time.
genrule(
    name = "suite",
    srcs = INPUTS + ["//builder/cli:zmeta"],
    outs = ["suite.tar"],
    cmd = "$(location gather.sh) $(location //builder/cli:zmeta) $@ " +
          " ".join(["$(location %s)" % input for input in INPUTS]),
    tools = ["gather.sh"],
)

host_test(
    name = "stripped",
    assemblies = [":stripped"],
    hosts = ["il2cpp"],
    scripts = ["stripped.lua"],
)

host_test(
    name = "other_plans",
    assemblies = [
        ":stripped",
        ":unstamped",
    ],
    data = [
        "stripped.lua",
        ":edited_stripped",
        ":edited_unstamped",
        "//runtime/player:zmeta-player",
        "//tests/player:expect.sh",
    ],
    hosts = ["il2cpp"],
    program = "other_plans_test.sh",
)
