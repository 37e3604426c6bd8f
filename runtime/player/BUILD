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
    # It stands in for libzmeta.so, so that native modules and ZLua.dll find this zmeta and no other.
    linkopts = [
        "-Wl,--export-dynamic-symbol=lua*",
        "-Wl,--export-dynamic-symbol=zmeta_*",
        "-Wl,-soname,libzmeta.so",
    ],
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
