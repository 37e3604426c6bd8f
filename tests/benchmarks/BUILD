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
