load("//tools/rules:csharp.bzl", "csharp_library", "il_library")
load("//tools/rules:embedded_file.bzl", "embedded_file")

package(default_testonly = True)

csharp_library(
    name = "sample",
    srcs = ["Sample.cs"],
    out = "Sample.dll",
    visibility = ["//tests/fuzz:__pkg__"],
)

il_library(
    name = "signatures",
    srcs = ["Signatures.il"],
    out = "Signatures.dll",
    visibility = ["//tests/fuzz:__pkg__"],
)

embedded_file(
    name = "sample_dll",
    src = ":sample",
    symbol = "zmeta::metadata::SampleDll",
)

embedded_file(
    name = "signatures_dll",
    src = ":signatures",
    symbol = "zmeta::metadata::SignaturesDll",
)

# Reads all of an image, which is also what a fuzz target wants.
cc_library(
    name = "describe",
    srcs = ["describe.cc"],
    hdrs = ["describe.h"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//builder/metadata"],
)

# Makes the odd and the damaged assemblies that no compiler writes.
cc_library(
    name = "image_editor",
    srcs = ["image_editor.cc"],
    hdrs = [
        "find_row.h",
        "image_editor.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = ["//builder/metadata"],
)

cc_test(
    name = "metadata_test",
    size = "small",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":describe",
        ":image_editor",
        ":sample_dll",
        ":signatures_dll",
        "//builder/metadata",
        "//third_party:gtest_main",
    ],
)
