# All that zmeta asks of an operating system.
cc_library(
    name = "platform",
    srcs = ["posix.cc"],
    hdrs = glob(["*.h"]),
    linkopts = ["-ldl"],
    visibility = [
        "//builder:__subpackages__",
        "//runtime:__subpackages__",
        "//tests:__subpackages__",
    ],
)
