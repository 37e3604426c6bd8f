load("//tools/rules:joined.bzl", "joined_library")

RELOADING_SOURCES = [
    "code_facts.cc",
    "code_swap.cc",
]

# The seam into Lua's VM, and the only code that sees Lua's private headers.
joined_library(
    name = "vm",
    srcs = glob(
        ["*.cc"],
        exclude = RELOADING_SOURCES,
    ),
    visibility = ["//runtime/lua/state:__pkg__"],
    deps = [
        "//third_party:lua_headers",
        "//third_party:lua_private_headers",
    ],
)

# Only the development library has these.
joined_library(
    name = "reloading",
    srcs = RELOADING_SOURCES,
    hdrs = ["reloading.h"],
    visibility = ["//runtime/devtools/reload:__pkg__"],
    deps = [":vm"],
)
