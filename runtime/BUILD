cc_library(
    name = "statistics",
    hdrs = ["statistics.h"],
    visibility = ["//runtime:__subpackages__"],
)
