cc_binary(
    name = "zmeta",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//builder/writer",
        "//third_party:cli11",
    ],
)
