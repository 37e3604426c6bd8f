# What --config=asan is made of. See docs/guarantees.md.
config_setting(
    name = "enabled",
    define_values = {"sanitizers": "on"},
    visibility = ["//tests:__subpackages__"],
)

# No platform has this, so //... skips a target that asks for it. @platforms would be a download.
constraint_setting(name = "presence")

constraint_value(
    name = "missing",
    constraint_setting = ":presence",
    visibility = ["//tests:__subpackages__"],
)

sh_binary(
    name = "run_sanitized",
    srcs = ["run_sanitized.sh"],
    data = [
        "bin/mono",
        "leaks.txt",
        "stack_copies.txt",
    ],
    visibility = ["//visibility:public"],
)
