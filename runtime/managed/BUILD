load("//tools/rules:csharp.bzl", "csharp_library")

csharp_library(
    name = "ZLua",
    srcs = glob(["*.cs"]),
    out = "ZLua.dll",
    visibility = ["//visibility:public"],
)

# What libzmeta carries for Mono, where a program need not have ZLua.dll.
filegroup(
    name = "support",
    srcs = [
        "LuaScriptException.cs",
        "ScriptErrors.cs",
        "Support.cs",
        "XLua.LuaException.cs",
    ],
    visibility = ["//runtime/host/mono:__pkg__"],
)

# The Unity package compiles them itself.
filegroup(
    name = "sources",
    srcs = glob(["*.cs"]),
    visibility = ["//visibility:public"],
)
