load("//tools/rules:joined.bzl", "joined_library")

# The seam into Lua's VM, and the only code that sees Lua's private headers.
joined_library(
    name = "vm",
    visibility = ["//runtime/lua/state:__pkg__"],
    deps = [
        "//third_party:lua_headers",
        "//third_party:lua_private_headers",
    ],
)
