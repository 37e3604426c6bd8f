load("//tests/conformance:host_test.bzl", "host_test")

exports_files(["arena.txt"])

host_test(
    name = "demo",
    assemblies = ["//examples:arena"],
    data = [
        "arena.txt",
        "//examples:files",
        "//runtime/player:zmeta-player",
    ],
    hosts = [
        "il2cpp",
        "unity_mono",
    ],
    program = "demo_test.sh",
)

sh_test(
    name = "examples_test",
    size = "small",
    srcs = ["examples_test.sh"],
    data = [
        "arena.txt",
        "//builder/cli:zmeta",
        "//examples:arena",
        "//examples:files",
        "//runtime/player:zmeta-player",
    ],
)
