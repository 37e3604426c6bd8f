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
