package(default_visibility = [
    "//builder/cli:__pkg__",
    "//builder/tools:__subpackages__",
    "//tests:__subpackages__",
])

# What every tool needs in order to read a folder of plans as scripts will see it.
cc_library(
    name = "flat_type",
    srcs = [
        "declaration.cc",
        "flat_type.cc",
        "plan_folder.cc",
    ],
    hdrs = [
        "declaration.h",
        "flat_type.h",
        "plan_folder.h",
    ],
    deps = [
        "//platform",
        "//schema",
        "//third_party:json",
    ],
)

cc_library(
    name = "conversions",
    srcs = ["conversions.cc"],
    hdrs = ["conversions.h"],
    deps = [":flat_type"],
)

cc_library(
    name = "operators",
    hdrs = ["operators.h"],
)

cc_library(
    name = "inspect",
    srcs = glob(["inspect*.cc"]),
    hdrs = glob(["inspect*.h"]),
    deps = [
        ":flat_type",
        "//schema",
        "//third_party:json",
    ],
)

cc_library(
    name = "verify",
    srcs = glob(["verify*.cc"]),
    hdrs = glob(["verify*.h"]),
    deps = [
        ":flat_type",
        "//platform",
        "//schema",
    ],
)
