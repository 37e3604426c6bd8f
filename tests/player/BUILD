load("//tools/rules:csharp.bzl", "csharp_binary", "csharp_library")

package(default_testonly = True)

exports_files(
    ["expect.sh"],
    visibility = ["//tests/suite:__pkg__"],
)

[csharp_library(
    name = "core_" + variant,
    srcs = ["Core.cs"],
    out = variant + "/Core.dll",
    flags = ["-define:" + variant.upper()],
) for variant in ("original", "edited", "stripped")]

csharp_library(
    name = "ui_library",
    srcs = ["Ui.cs"],
    out = "ui/Ui.dll",
    deps = [":core_original"],
)

[sh_test(
    name = name,
    size = "small",
    srcs = [name + ".sh"],
    data = data + [
        "expect.sh",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
    ],
) for name, data in {
    "command_line_test": [
        "terminal.py",
        ":core_original",
    ],
    "profile_test": ["read_profile.py"],
    "stale_plans_test": [
        ":core_edited",
        ":core_stripped",
        ":ui_library",
    ],
}.items()]

[csharp_library(
    name = "tariff_library_" + variant,
    srcs = ["Tariff.cs"],
    out = "tariff_%s/Tariff.dll" % variant,
    flags = ["-define:" + variant.upper()],
) for variant in ("original", "edited")]

cc_binary(
    name = "mvidless_double",
    srcs = ["mvidless_double.cc"],
    deps = [
        "//platform:text",
        "//runtime/host/mono",
        "//runtime/lua",
        "//third_party:lua",
    ],
)

sh_test(
    name = "other_build_test",
    size = "small",
    srcs = ["other_build_test.sh"],
    data = [
        "expect.sh",
        "other_build.lua",
        "other_build_xlua.lua",
        ":mvidless_double",
        ":tariff_library_edited",
        ":tariff_library_original",
        "//builder/cli:zmeta",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
        "//tests/conformance:check.lua",
    ],
)

[csharp_library(
    name = "kennel_library_" + variant,
    srcs = ["Kennel.cs"],
    out = "kennel_%s/Kennel.dll" % variant,
    flags = ["-define:" + variant.upper()],
) for variant in ("original", "stripped")]

sh_test(
    name = "stripped_overloads_test",
    size = "small",
    srcs = ["stripped_overloads_test.sh"],
    data = [
        "expect.sh",
        "stripped_overloads.lua",
        ":kennel_library_original",
        ":kennel_library_stripped",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
        "//tests/conformance:check.lua",
    ],
)

[csharp_library(
    name = "depot_library_" + variant,
    srcs = ["Depot.cs"],
    out = "depot_%s/Depot.dll" % variant,
    flags = ["-define:" + define for define in defines],
) for variant, defines in {
    "edited": ["EDITED"],
    "linked": ["LINKED"],
    "relinked": [
        "EDITED",
        "LINKED",
    ],
    "whole": [],
}.items()]

csharp_binary(
    name = "copy_mvid",
    srcs = ["CopyMvid.cs"],
    out = "CopyMvid.exe",
)

sh_test(
    name = "linked_test",
    size = "small",
    srcs = ["linked_test.sh"],
    data = [
        "expect.sh",
        "linked.lua",
        ":copy_mvid",
        ":depot_library_edited",
        ":depot_library_linked",
        ":depot_library_relinked",
        ":depot_library_whole",
        "//builder/cli:zmeta",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
        "//tests/conformance:check.lua",
    ],
)
