load("//tools/rules:embedded_file.bzl", "embedded_file")

CHUNKS = {
    "reload": "ReloadSource",
    "reload_code": "ReloadCodeSource",
    "reload_merge": "ReloadMergeSource",
}

[embedded_file(
    name = name + "_source",
    src = name + ".lua",
    symbol = "zmeta::lua::" + function,
) for name, function in CHUNKS.items()]

# zmeta.reload: see docs/reload.md.
cc_library(
    name = "reload",
    srcs = ["reload.cc"],
    visibility = ["//runtime/api:__pkg__"],
    deps = [
        "//runtime/lua/module",
        "//runtime/lua/vm:reloading",
    ] + [name + "_source" for name in CHUNKS],
    alwayslink = True,
)
