load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")

RELOAD_CHUNKS = {
    "reload": "ReloadSource",
    "reload_code": "ReloadCodeSource",
    "reload_merge": "ReloadMergeSource",
}

# Comments and indentation would be a third of their size in a Player. Each line keeps its number.
[genrule(
    name = name + "_stripper",
    srcs = [name + ".lua"],
    outs = [name + ".stripped"],
    cmd = "sed -E 's/^ *(--.*)?//' $< > $@",
) for name in RELOAD_CHUNKS]

[embedded_file(
    name = name + "_source",
    src = name + ".stripped",
    symbol = "zmeta::lua::" + function,
) for name, function in RELOAD_CHUNKS.items()]

# The module `zmeta`, which both dialects have.
joined_library(
    name = "module",
    visibility = ["//runtime/lua:__pkg__"],
    deps = ["//runtime/lua/zlua"] + [name + "_source" for name in RELOAD_CHUNKS],
)
