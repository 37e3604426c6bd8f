cc_library(
    name = "encoding_hint",
    hdrs = ["encoding_hint.h"],
    visibility = ["//runtime:__subpackages__"],
)

cc_library(
    name = "statistics",
    hdrs = ["statistics.h"],
    visibility = ["//runtime:__subpackages__"],
)
