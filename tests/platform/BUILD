cc_test(
    name = "platform_test",
    size = "small",
    srcs = ["platform_test.cc"],
    deps = [
        "//platform",
        "//platform:process",
        "//platform:publishing",
        "//third_party:gtest_main",
    ],
)
