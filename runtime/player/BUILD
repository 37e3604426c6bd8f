load("//tools/rules:embedded_file.bzl", "embedded_file")

embedded_file(
    name = "completion_source",
    src = "completion.lua",
    symbol = "zmeta::player::CompletionSource",
)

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
        ":completion_source",
        "//platform:text",
        "//runtime:encoding_hint",
        "//runtime/api",
        "//third_party:cli11",
        "//third_party:libedit",
        "//third_party:lua",
    ],
)
