cc_library(
    name = "error",
    hdrs = ["error.h"],
    visibility = [
        "//runtime:__subpackages__",
        "//tests:__subpackages__",
    ],
)
