load("//tools/rules:csharp.bzl", "csharp_library")

package(default_visibility = ["//tests:__subpackages__"])

genrule(
    name = "generate",
    srcs = [
        "Arguments.cs",
        "compare.lua",
    ],
    outs = [
        "Sets.cs",
        "overloads.lua",
    ],
    cmd = " ".join([
        "python3 -B $(location generate.py) --seed 1",
        "$(location Arguments.cs) $(location compare.lua)",
        "$(location Sets.cs) $(location overloads.lua)",
    ]),
    tools = [
        "generate.py",
        "standard.py",
    ],
)

csharp_library(
    name = "assembly",
    srcs = [
        "Arguments.cs",
        "Sets.cs",
    ],
    out = "Overloads.dll",
)

# Needs the plan of :assembly, and the module "check" of //tests/conformance.
filegroup(
    name = "script",
    srcs = ["overloads.lua"],
)
