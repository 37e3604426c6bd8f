load("//tools/rules:csharp.bzl", "csharp_binary")

package(default_visibility = ["//visibility:public"])

# The Unity package compiles them itself.
filegroup(
    name = "sources",
    srcs = glob([
        "*.cs",
        "lists/*.cs",
        "weaving/*.cs",
    ]),
)

csharp_binary(
    name = "weaver",
    srcs = glob(["command/*.cs"]) + [
        ":sources",
        "//third_party:mono_options",
    ],
    out = "zmeta-weave.exe",
    system_references = [
        "Mono.CompilerServices.SymbolWriter",
        "System.Xml.Linq",
    ],
    deps = ["//third_party:cecil"],
)
