sh_test(
    name = "examples_test",
    size = "small",
    srcs = ["examples_test.sh"],
    data = [
        "//builder/cli:zmeta",
        "//examples:arena",
        "//examples:files",
        "//runtime/player:zmeta-player",
    ],
)
