cc_binary(
    name = "zmeta",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//builder/tools:inspect",
        "//builder/tools:verify",
        "//builder/tools/check",
        "//builder/tools/diff",
        "//builder/tools/stubs",
        "//builder/writer",
        "//platform:process",
        "//third_party:cli11",
    ],
)
