load("//tools/rules:csharp.bzl", "csharp_library")

package(default_testonly = True)

[csharp_library(
    name = version,
    srcs = ["Game.cs"],
    out = version + "_build/Game.dll",
    flags = ["-define:" + version.upper()],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = ["//runtime/managed:ZLua"],
) for version in ("old", "new", "stripped")]

sh_test(
    name = "diff_test",
    srcs = ["diff_test.sh"],
    data = [
        "expected.txt",
        ":new",
        ":old",
        ":stripped",
        "//builder/cli:zmeta",
    ],
)
