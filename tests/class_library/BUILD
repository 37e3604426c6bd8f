load("//tools/rules:csharp.bzl", "csharp_binary")

package(default_testonly = True)

csharp_binary(
    name = "reflect",
    srcs = [
        "Flattener.cs",
        "Reflect.cs",
    ],
    out = "Reflect.exe",
)

cc_test(
    name = "class_library_test",
    size = "medium",
    srcs = [
        "class_library_test.cc",
        "facts.cc",
        "facts.h",
    ],
    data = [
        ":reflect",
        "//builder/cli:zmeta",
    ],
    tags = ["optimized_only"],
    deps = [
        "//builder/tools",
        "//third_party:gtest_main",
    ],
)
