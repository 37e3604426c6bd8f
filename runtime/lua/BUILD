# The folders below form a stack, and each may include only those before it:
#   vm, state, heaps, values, calls, delegates, types, zlua, and then xlua, module and sandbox.
# Each depends on the one before it alone, so Bazel refuses an include in the other direction.
cc_library(
    name = "lua",
    srcs = ["runtime.cc"],
    hdrs = ["runtime.h"],
    visibility = [
        "//runtime/api:__pkg__",
        "//tests/player:__pkg__",
    ],
    deps = [
        "//runtime/lua/module",
        "//runtime/lua/sandbox",
        "//runtime/lua/xlua",
        "//runtime/lua/zlua",
    ],
)
