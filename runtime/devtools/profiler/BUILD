load("//tools/rules:joined.bzl", "joined_library")

# Only the development library has it. Linking it sets `profiler_tool`.
joined_library(
    name = "profiler",
    linkopts = ["-pthread"],
    visibility = [
        "//runtime/api:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        "//platform",
        "//platform:text",
        "//runtime/devtools/errors",
        "//runtime/lua/delegates",
        "//third_party:json",
    ],
    alwayslink = True,
)
