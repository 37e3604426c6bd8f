cc_library(
    name = "diff",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder/cli:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//builder/tools:conversions",
        "//builder/tools:flat_type",
        "//schema",
        "//third_party:json",
    ],
)
