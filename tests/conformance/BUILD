load("//tools/rules:plans.bzl", "zmeta_plans")
load(":host_test.bzl", "host_test")

package(default_visibility = ["//tests:__subpackages__"])

exports_files([
    "check.lua",
    "portable/reload.lua",
    "run_on_host.py",
])

filegroup(
    name = "host_files",
    srcs = [
        "check.lua",
        "host.sh",
        "//builder/cli:zmeta",
    ],
)

# It leaves the choice of a zmeta to whatever links it.
cc_library(
    name = "unlinked_state",
    testonly = True,
    srcs = [
        "script_state.cc",
        "test_host.cc",
        "//runtime/api:zmeta.h",
    ],
    hdrs = [
        "script_state.h",
        "test_host.h",
    ],
    deps = [
        "//third_party:gtest",
        "//third_party:lua_headers",
    ],
)

cc_library(
    name = "script_state",
    testonly = True,
    deps = [
        ":unlinked_state",
        "//runtime/api",
        "//third_party:lua",
    ],
)

cc_library(
    name = "find_function",
    testonly = True,
    hdrs = ["find_function.h"],
    deps = ["//platform"],
)

cc_library(
    name = "driver_main",
    testonly = True,
    srcs = ["driver.cc"],
    deps = [":unlinked_state"],
    alwayslink = True,
)

cc_binary(
    name = "driver",
    testonly = True,
    deps = [
        ":driver_main",
        ":script_state",
    ],
)

# For scripts whose C# uses ZLua.dll, which needs the process's one zmeta to be libzmeta.so.
cc_binary(
    name = "shared_driver",
    testonly = True,
    srcs = ["//runtime/api:libzmeta.so"],
    deps = [":driver_main"],
)

ASSEMBLIES = [
    "//runtime/managed:ZLua",
    "//tests/fixtures",
    "//tests/overloads:assembly",
]

LATE_ASSEMBLIES = ["//tests/fixtures:late"]

zmeta_plans(
    name = "plans",
    assemblies = ASSEMBLIES + LATE_ASSEMBLIES,
    flags = ["/usr/lib/mono/4.5/System.Xml.Linq.dll"],
    rules = ["//tests/fixtures:rules"],
    system_references = True,
)

# static_constructors.lua passes only once in a process, so --gtest_repeat fails it.
host_test(
    name = "scripts",
    assemblies = ASSEMBLIES,
    data = ["//tests/fixtures:unplanned"],
    late_assemblies = LATE_ASSEMBLIES,
    plans = ":plans",
    rules = ["//tests/fixtures:rules"],
    scripts = glob(["fixtures/*.lua"]) + [
        "//:docs/lua.md",
        "//:docs/memory.md",
        "//tests/overloads:script",
    ],
)

# These need only the core library, so any game's Player can run them.
host_test(
    name = "portable",
    plans = ":plans",
    scripts = [":portable_scripts"],
)

filegroup(
    name = "portable_scripts",
    srcs = glob(["portable/*.lua"]),
)

filegroup(
    name = "lua_files",
    srcs = glob(["*/*.lua"]),
)
