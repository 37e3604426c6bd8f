load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")

embedded_file(
    name = "hotfix_source",
    src = "hotfix.lua",
    symbol = "zmeta::lua::xlua::HotfixSource",
)

embedded_file(
    name = "util_source",
    src = "util.lua",
    symbol = "zmeta::lua::xlua::UtilSource",
)

# The xLua dialect.
joined_library(
    name = "xlua",
    visibility = ["//runtime/lua:__pkg__"],
    deps = [
        ":hotfix_source",
        ":util_source",
        "//runtime/lua/zlua",
    ],
)
