cc_library(
    name = "metadata",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
    ],
)
