load("//tools/rules:joined.bzl", "joined_library")

# Guards, instances, and what one Lua state owns.
joined_library(
    name = "state",
    visibility = ["//runtime/lua/heaps:__pkg__"],
    deps = [
        "//platform",
        "//runtime/binding",
        "//runtime/lua/vm",
    ],
)
