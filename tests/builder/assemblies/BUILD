load("//tools/rules:csharp.bzl", "csharp_library", "il_library")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

# Each variant has a folder of its own, so that none is found beside another.
[csharp_library(
    name = "core_" + variant,
    srcs = ["Core.cs"],
    out = variant + "/Core.dll",
    flags = [
        "-unsafe",
        "-define:" + variant.upper(),
    ],
    deps = ["//runtime/managed:ZLua"],
) for variant in ("plain", "edited", "stripped")]

[csharp_library(
    name = "ui_" + variant,
    srcs = ["Ui.cs"],
    out = variant + "_ui/Ui.dll",
    flags = ["-define:" + variant.upper()],
    deps = [":core_plain"],
) for variant in ("plain", "edited")]

[csharp_library(
    name = "bank_" + variant,
    srcs = ["Bank.cs"],
    out = variant + "_bank/Bank.dll",
    flags = ["-define:" + variant.upper()],
    deps = ["//runtime/managed:ZLua"],
) for variant in ("plain", "lists", "extended", "illegal")]

csharp_library(
    name = "branch",
    srcs = ["Branch.cs"],
    out = "branch/Branch.dll",
    deps = [
        ":bank_plain",
        "//runtime/managed:ZLua",
    ],
)

csharp_library(
    name = "illegal",
    srcs = ["Illegal.cs"],
    out = "Illegal.dll",
    deps = ["//runtime/managed:ZLua"],
)

[il_library(
    name = name.lower(),
    srcs = [name + ".il"],
    out = name + ".dll",
) for name in ("Escaping", "Mirror", "Odd")]

filegroup(
    name = "assemblies",
    data = [
        ":bank_extended",
        ":bank_illegal",
        ":bank_lists",
        ":bank_plain",
        ":branch",
        ":core_edited",
        ":core_stripped",
        ":escaping",
        ":illegal",
        ":mirror",
        ":odd",
        ":ui_edited",
        ":ui_plain",
    ],
)
