cc_library(
    name = "errors",
    hdrs = ["error_watchers.h"],
    visibility = ["//runtime/devtools:__subpackages__"],
    deps = ["//runtime/lua/state"],
)
