cc_binary(
    name = "zmeta-player",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    # So that `require` can load native modules.
    linkopts = ["-Wl,--export-dynamic-symbol=lua*"],
    visibility = ["//visibility:public"],
    deps = [
        "//runtime/api",
        "//third_party:cli11",
        "//third_party:libedit",
        "//third_party:lua",
    ],
)
