cc_library(
    name = "writer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder/cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//builder/planner",
        "//platform",
        "//platform:publishing",
        "//schema",
    ],
)
