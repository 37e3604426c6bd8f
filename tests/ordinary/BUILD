load("//tests/conformance:host_test.bzl", "host_test")

package(default_testonly = True)

DATA = [
    "plans.sh",
    "//builder/cli:zmeta",
]

sh_test(
    name = "installed_test",
    size = "small",
    srcs = ["installed_test.sh"],
    data = DATA,
    tags = ["optimized_only"],
)

host_test(
    name = "player",
    data = [
        "plans.sh",
        "//tests/weaving:lists.xml",
    ],
    hosts = [
        "il2cpp",
        "unity_mono",
    ],
    program = "player_test.sh",
)

# tools/test_dotnet runs this.
sh_test(
    name = "dotnet_test",
    size = "large",
    srcs = ["dotnet_test.sh"],
    data = DATA + ["Modern.cs"],
    tags = ["manual"],
)
