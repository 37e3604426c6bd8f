load("//tools/rules:joined.bzl", "joined_library")

# What a plan means. It needs no host and no Lua, so the runtime and every tool can ask it.
joined_library(
    name = "model",
    visibility = [
        "//builder/tools:__subpackages__",
        "//runtime/binding:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//platform",
        "//platform:text",
        "//schema",
    ],
)
