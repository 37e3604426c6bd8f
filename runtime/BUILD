cc_library(
    name = "error",
    hdrs = ["error.h"],
    visibility = [
        "//runtime:__subpackages__",
        "//tests:__subpackages__",
    ],
)

cc_library(
    name = "statistics",
    hdrs = ["statistics.h"],
    visibility = ["//runtime:__subpackages__"],
)
