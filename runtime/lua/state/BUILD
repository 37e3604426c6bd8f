load("//tools/rules:joined.bzl", "joined_library")

# Guards, instances, and what one Lua state owns.
joined_library(
    name = "state",
    visibility = [
        "//runtime/devtools/errors:__pkg__",
        "//runtime/lua/heaps:__pkg__",
        "//tests/portability:__pkg__",
        "//tests/runtime:__pkg__",
    ],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime:encoding_hint",
        "//runtime/binding",
        "//runtime/lua/vm",
    ],
)
