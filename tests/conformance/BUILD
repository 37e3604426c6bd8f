load("//tools/rules:plans.bzl", "zmeta_plans")

zmeta_plans(
    name = "plans",
    assemblies = [
        "//tests/fixtures",
        "//tests/overloads:assembly",
    ],
    rules = ["//tests/fixtures:rules"],
    system_references = True,
)
