load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")

embedded_file(
    name = "requests_source",
    src = "requests.lua",
    symbol = "zmeta::debugger::RequestsSource",
)

embedded_file(
    name = "variables_source",
    src = "variables.lua",
    symbol = "zmeta::debugger::VariablesSource",
)

cc_library(
    name = "protocol",
    srcs = ["protocol.cc"],
    hdrs = ["protocol.h"],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = [
        "//platform:text",
        "//third_party:json",
    ],
)

# The Debug Adapter Protocol's server: see docs/debugger.md.
joined_library(
    name = "debugger",
    srcs = glob(
        ["*.cc"],
        exclude = ["protocol.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["protocol.h"],
    ),
    linkopts = ["-pthread"],
    visibility = ["//runtime/api:__pkg__"],
    deps = [
        ":protocol",
        ":requests_source",
        ":variables_source",
        "//platform:socket",
        "//runtime/devtools/errors",
        "//runtime/lua/zlua",
    ],
    alwayslink = True,
)
