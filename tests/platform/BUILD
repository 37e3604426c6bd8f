cc_test(
    name = "platform_test",
    size = "small",
    srcs = ["platform_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//platform",
        "//platform:process",
        "//platform:publishing",
        "//third_party:gtest_main",
    ],
)

cc_test(
    name = "text_test",
    size = "small",
    srcs = ["text_test.cc"],
    visibility = ["//tests/ported:__pkg__"],
    deps = [
        "//platform:text",
        "//third_party:gtest_main",
    ],
)
