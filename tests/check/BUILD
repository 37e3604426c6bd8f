load("//tools/rules:csharp.bzl", "csharp_library")
load("//tools/rules:plans.bzl", "zmeta_plans")

package(default_testonly = True)

exports_files(
    ["expect.sh"],
    visibility = ["//tests:__subpackages__"],
)

csharp_library(
    name = "game",
    srcs = ["Game.cs"],
    out = "Game.dll",
    visibility = ["//tests/fuzz:__pkg__"],
)

csharp_library(
    name = "stripped_game",
    srcs = ["Game.cs"],
    out = "stripped/Game.dll",
    flags = ["-define:PLAYER"],
)

csharp_library(
    name = "rare",
    srcs = ["Rare.cs"],
    out = "Rare.dll",
)

zmeta_plans(
    name = "plans",
    assemblies = [":game"],
    system_references = True,
    visibility = ["//tests:__subpackages__"],
)

zmeta_plans(
    name = "player_plans",
    assemblies = [":game"],
    stripped = [":stripped_game"],
    system_references = True,
)

sh_test(
    name = "check_test",
    size = "small",
    srcs = ["check_test.sh"],
    data = [
        "default.lua",
        "expect.sh",
        "player.lua",
        "xlua.lua",
        ":plans",
        ":player_plans",
        "//builder/cli:zmeta",
        "//examples:arena",
        "//examples:files",
        "//examples:mods",
        "//runtime/managed:ZLua",
        "//tests/benchmarks:lua_files",
        "//tests/benchmarks:plans",
    ] + glob(["game/**"]),
)

sh_test(
    name = "agreement_test",
    srcs = ["agreement_test.py"],
    data = [
        "computed.txt",
        "//builder/cli:zmeta",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
        "//runtime/unity",
        "//tests/conformance:check.lua",
        "//tests/conformance:lua_files",
        "//tests/conformance:plans",
        "//tests/fixtures",
        "//tests/fixtures:late",
        "//tests/fixtures:unplanned",
        "//tests/weaving:clinic",
        "//tests/weaving:lua_files",
        "//tests/weaving:plans",
        "//tests/xlua:farm",
        "//tests/xlua:lua_files",
        "//tests/xlua:plans",
    ],
    tags = ["optimized_only"],
)

sh_test(
    name = "link_xml_test",
    size = "small",
    srcs = ["link_xml_test.sh"],
    data = [
        "expect.sh",
        "linked.lua",
        "linked.xml",
        ":game",
        ":plans",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
        "//tests/xlua:plans",
    ],
)

sh_test(
    name = "rare_rules_test",
    size = "small",
    srcs = ["rare_rules_test.sh"],
    data = [
        "expect.sh",
        ":rare",
        "//builder/cli:zmeta",
        "//runtime/player:zmeta-player",
    ],
)

sh_test(
    name = "given_rules_test",
    srcs = ["given_rules_test.sh"],
    data = [
        "expect.sh",
        "//builder/cli:zmeta",
        "//runtime/managed:ZLua",
        "//tests/conformance:plans",
        "//tests/fixtures",
        "//tests/fixtures:rules",
        "//tests/xlua:farm",
        "//tests/xlua:plans",
        "//tests/xlua:tweening.xml",
    ],
)

cc_test(
    name = "parser_test",
    size = "small",
    srcs = ["parser_test.cc"],
    data = [
        "default.lua",
        "xlua.lua",
        ":plans",
    ],
    deps = [
        "//builder/tools/check",
        "//tests/fuzz:lua_checker",
        "//third_party:gtest_main",
        "//third_party:lua",
    ],
)

filegroup(
    name = "lua_files",
    srcs = glob(["*.lua"]),
    visibility = ["//tests/fuzz:__pkg__"],
)
