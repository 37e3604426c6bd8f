cc_library(
    name = "binding",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//runtime/api:__pkg__",
        "//runtime/lua:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//platform",
        "//runtime:error",
        "//runtime:statistics",
        "//runtime/host",
        "//runtime/plan",
    ],
)
