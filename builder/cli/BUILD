cc_binary(
    name = "zmeta",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//builder/planner",
        "//builder/tools/check",
        "//builder/tools/diff",
        "//builder/tools/inspect",
        "//builder/tools/link",
        "//builder/tools/stubs",
        "//builder/tools/verify",
        "//builder/writer",
        "//platform:process",
        "//third_party:cli11",
    ],
)
