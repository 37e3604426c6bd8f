load("//tools/rules:csharp.bzl", "csharp_library", "il_library")
load("//tools/rules:plans.bzl", "zmeta_plans")
load(":fuzzer.bzl", "fuzzer")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

il_library(
    name = "small_core",
    srcs = ["mscorlib.il"],
    out = "core/mscorlib.dll",
)

csharp_library(
    name = "shapes",
    srcs = ["//tests/schema:v1/Shapes.cs"],
    out = "Shapes.dll",
    flags = ["-unsafe"],
)

# Each becomes a pack with the small core library.
PACKED = {
    "builder": "//tests/builder/assemblies:core_plain",
    "check": "//tests/check:game",
    "diff": "//tests/diff:new",
    "odd": "//tests/builder/assemblies:odd",
    "shapes": ":shapes",
}

# The builder is among `srcs`, since as a tool it would be compiled once more.
[genrule(
    name = name + "_pack",
    srcs = [
        assembly,
        ":small_core",
        "//builder/cli:zmeta",
        "//tests/schema:v1/rules.xml",
    ],
    outs = [name + ".zpak"],
    cmd = """
        $(location //builder/cli:zmeta) build $(location %s) $(location :small_core) \\
            --no-system-references --rules $(location //tests/schema:v1/rules.xml) \\
            -o $@.plans --pack $@ >$@.log 2>&1 || ! cat $@.log
    """ % assembly,
) for name, assembly in PACKED.items()]

zmeta_plans(
    name = "other_build",
    assemblies = [
        ":shapes",
        ":small_core",
        "//tests/builder/assemblies:core_edited",
        "//tests/diff:old",
    ],
)

cc_library(
    name = "scratch",
    srcs = ["scratch.cc"],
    hdrs = ["scratch.h"],
    deps = ["//tests/schema:file_editor"],
)

cc_library(
    name = "checked_build",
    srcs = ["checked_build.cc"],
    hdrs = ["checked_build.h"],
    data = [":small_core"],
    deps = [
        ":scratch",
        "//builder/planner",
        "//builder/tools/verify",
        "//builder/writer",
    ],
)

cc_library(
    name = "hostless_binder",
    hdrs = [
        "empty_host.h",
        "hostless_binder.h",
    ],
    deps = ["//runtime/binding"],
)

cc_library(
    name = "fixed_size_mutator",
    srcs = ["fixed_size_mutator.cc"],
    alwayslink = True,
)

fuzzer(
    name = "assembly",
    max_length = 16384,
    runs = 1000,
    seeds = PACKED.values() + [
        ":small_core",
        "//tests/metadata:sample",
        "//tests/metadata:signatures",
    ],
    deps = [
        ":checked_build",
        ":fixed_size_mutator",
        ":scratch",
        "//tests/metadata:describe",
    ],
)

fuzzer(
    name = "plan",
    srcs = [
        "plan_readers.h",
        "read_as_check.cc",
        "read_as_runtime.cc",
    ],
    data = [":other_build"],
    max_length = 32768,
    runs = 1000,
    seeds = [name + ".zpak" for name in PACKED],
    deps = [
        ":fixed_size_mutator",
        ":hostless_binder",
        ":scratch",
        "//builder/tools/check",
        "//builder/tools/diff",
        "//builder/tools/inspect",
        "//builder/tools/link",
        "//builder/tools/stubs",
        "//builder/tools/verify",
        "//tests/schema:file_editor",
    ],
)

fuzzer(
    name = "type_name",
    data = ["//tests/check:plans"],
    dictionary = "type_name.dict",
    max_length = 4096,
    runs = 10000,
    seeds = ["seeds/type_names.txt"],
    deps = [
        ":hostless_binder",
        ":scratch",
    ],
)

fuzzer(
    name = "rules",
    data = [":shapes"],
    dictionary = "rules.dict",
    max_length = 4096,
    runs = 2000,
    seeds = glob(["seeds/*.xml"]) + [
        "//tests/fixtures:rules",
        "//tests/schema:v1/rules.xml",
    ],
    deps = [
        ":checked_build",
        ":scratch",
    ],
)

fuzzer(
    name = "lua_checker",
    data = ["//tests/check:plans"],
    dictionary = "lua_checker.dict",
    max_length = 8192,
    runs = 1000,
    seeds = [
        "//tests/check:lua_files",
        "//tests/conformance:lua_files",
    ],
    deps = ["//builder/tools/check"],
)

fuzzer(
    name = "debug_protocol",
    dictionary = "debug_protocol.dict",
    max_length = 2048,
    runs = 3000,
    seeds = [
        "seeds/debug_requests.txt",
        "seeds/debug_stream.bin",
    ],
    deps = [
        ":scratch",
        "//runtime/devtools/debugger:protocol",
    ],
)
