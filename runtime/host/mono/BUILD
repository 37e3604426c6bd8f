load("//tools/rules:csharp.bzl", "csharp_library", "il_library")
load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")
load(":trampolines.bzl", "word_trampolines")

word_trampolines(
    name = "trampolines_source",
    out = "Trampolines.il",
    max_words = 6,
)

il_library(
    name = "trampolines",
    srcs = ["Trampolines.il"],
    out = "ZMeta.Trampolines.dll",
)

embedded_file(
    name = "trampolines_image",
    src = ":trampolines",
    symbol = "zmeta::host::mono::TrampolinesImage",
)

csharp_library(
    name = "emitter",
    srcs = glob(["*.cs"]) + ["//runtime/managed:support"],
    out = "ZMeta.Emitter.dll",
    flags = ["-unsafe"],
)

embedded_file(
    name = "emitter_image",
    src = ":emitter",
    symbol = "zmeta::host::mono::EmitterImage",
)

joined_library(
    name = "mono",
    visibility = [
        "//runtime/api:__pkg__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [
        ":emitter_image",
        ":trampolines_image",
        "//platform",
        "//platform:file_names",
        "//platform:process",
        "//platform:text",
        "//runtime/host",
        "//third_party:mono_headers",
    ],
)

# The Unity package must keep from the linker what these use of the class library.
filegroup(
    name = "class_library_users",
    srcs = [
        "calls.cc",
        "metadata.cc",
        "mono_host.cc",
        ":emitter",
        ":trampolines",
    ],
    visibility = ["//tests/unity:__pkg__"],
)
