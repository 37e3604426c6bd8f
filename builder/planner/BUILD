cc_library(
    name = "planner",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//builder/metadata",
        "//platform",
        "//schema",
        "//third_party:pugixml",
        "//third_party:utfcpp",
    ],
)
