load("//tests/conformance:host_test.bzl", "host_test")

sh_test(
    name = "exports_test",
    size = "small",
    srcs = ["exports_test.sh"],
    args = [
        "$(rootpath //runtime/api:libzmeta.so)",
        "$(rootpath //runtime/api:zmeta.h)",
    ],
    data = [
        "//runtime/api:libzmeta.so",
        "//runtime/api:zmeta.h",
    ],
)

host_test(
    name = "amalgamated",
    assemblies = [
        "//runtime/managed:ZLua",
        "//tests/fixtures",
    ],
    data = [
        "exports_test.sh",
        "same_builder.sh",
        "//runtime/api:zmeta.h",
        "//tests/conformance:shared_driver",
        "//tests/fixtures:core",
        "//tests/fixtures:rules",
        "//tools/ports:here_builder",
        "//tools/ports:here_development_library",
        "//tools/ports:here_library",
    ],
    hosts = ["preemptive"],
    plans = "//tests/conformance:plans",
    program = "amalgamated_test.sh",
    scripts = ["//tests/conformance:portable_scripts"],
    tags = ["optimized_only"],
)

# The script `web` runs it. It is listed so that it is linted with the rest.
cc_library(
    name = "web_cases",
    testonly = True,
    srcs = ["web_test.cc"],
    deps = [
        "//platform",
        "//runtime/api",
        "//runtime/host/il2cpp:parts",
        "//runtime/lua/state",
        "//third_party:gtest",
    ],
)
