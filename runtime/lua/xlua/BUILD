load("//tools/rules:embedded_file.bzl", "embedded_file")

embedded_file(
    name = "util_source",
    src = "util.lua",
    symbol = "zmeta::lua::xlua::UtilSource",
)

cc_library(
    name = "xlua",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//runtime/lua:__pkg__"],
    deps = [
        ":util_source",
        "//runtime/lua:core",
    ],
)
