load("//tools/rules:csharp.bzl", "csharp_binary")

package(default_testonly = True)

exports_files(
    ["Check.cs"],
    visibility = ["//tests/xlua:__pkg__"],
)

csharp_binary(
    name = "game",
    srcs = glob(["*.cs"]),
    out = "Game.exe",
    deps = ["//runtime/managed:ZLua"],
)

cc_binary(
    name = "libnative_module.so",
    srcs = ["native_module.c"],
    linkshared = True,
    visibility = ["//tests/xlua:__pkg__"],
    deps = ["//third_party:lua_shared"],
)

sh_test(
    name = "game_test",
    size = "small",
    srcs = ["game_test.sh"],
    data = [
        ":game",
        ":libnative_module.so",
        "//builder/cli:zmeta",
        "//runtime/api:libzmeta.so",
    ],
)

cc_binary(
    name = "archive_host",
    srcs = [
        "archive_host.c",
        "//runtime/api:libzmeta.so",
        "//runtime/api:zmeta.h",
    ],
)

sh_test(
    name = "archive_test",
    size = "small",
    srcs = ["archive_test.sh"],
    data = [
        ":archive_host",
        "//builder/cli:zmeta",
    ],
)
