"""Generated assemblies of many types."""

load("//tools/rules:csharp.bzl", "csharp_library")

def scale_assembly(name, type_count):
    """Makes <name>/Scale.dll. Only tools/bench builds it, since a large one is slow to compile.

    Args:
      name: The folder of the assembly, and the prefix of the targets.
      type_count: How many classes it holds.
    """
    native.genrule(
        name = name + "_source",
        outs = [name + ".cs"],
        cmd = "python3 $(location generate_types.py) %d > $@" % type_count,
        tags = ["manual"],
        tools = ["generate_types.py"],
    )
    csharp_library(
        name = name + "_assembly",
        srcs = [name + ".cs"],
        out = name + "/Scale.dll",
        tags = ["manual"],
    )
