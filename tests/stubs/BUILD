package(default_testonly = True)

sh_test(
    name = "stubs_test",
    size = "small",
    srcs = ["stubs_test.sh"],
    data = [
        "Shop.cs",
        "//builder/cli:zmeta",
        "//runtime/managed:ZLua",
        "//runtime/player:zmeta-player",
    ],
)

# tools/test_stubs runs this.
sh_test(
    name = "language_server_test",
    size = "medium",
    srcs = ["language_server_test.sh"],
    data = glob(["scripts/*.lua"]) + [
        "Shop.cs",
        "//:docs/editors.md",
        "//builder/cli:zmeta",
        "//examples:arena",
        "//examples:files",
        "//runtime/managed:ZLua",
    ],
    tags = ["manual"],
)
