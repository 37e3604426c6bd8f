# What --config=asan is made of. See docs/developing.md.
config_setting(
    name = "enabled",
    define_values = {"sanitizers": "on"},
    visibility = ["//tests:__subpackages__"],
)

sh_binary(
    name = "run_sanitized",
    srcs = ["run_sanitized.sh"],
    data = [
        "bin/mono",
        "leaks.txt",
    ],
    visibility = ["//visibility:public"],
)
