# All that zmeta asks of an operating system.
cc_library(
    name = "platform",
    srcs = ["posix.cc"],
    hdrs = glob(
        ["*.h"],
        exclude = ["publishing.h"],
    ),
    linkopts = ["-ldl"],
    visibility = [
        "//builder:__subpackages__",
        "//runtime:__subpackages__",
        "//tests:__subpackages__",
    ],
)

# Only the builder writes files.
cc_library(
    name = "publishing",
    srcs = ["posix_publishing.cc"],
    hdrs = ["publishing.h"],
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
    ],
)
