cc_library(
    name = "lua",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["runtime.h"],
    ),
    hdrs = ["runtime.h"],
    visibility = ["//runtime/api:__pkg__"],
    deps = [
        "//platform",
        "//runtime:error",
        "//runtime/binding",
        "//third_party:lua_headers",
    ],
)

# The Unity package must keep from the linker what this calls by name.
exports_files(
    ["core_calls.cc"],
    visibility = ["//tests/unity:__pkg__"],
)
