package(default_visibility = [
    "//builder/cli:__pkg__",
    "//tests:__subpackages__",
])

# What `zmeta check` and `zmeta link-xml` are made of. analysis.h is the way in.
cc_library(
    name = "check",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//builder/tools:conversions",
        "//builder/tools:flat_type",
        "//builder/tools:operators",
        "//builder/tools/stubs:xlua_library",
        "//builder/tools/stubs:zlua_library",
        "//platform",
        "//schema",
        "//third_party:pugixml",
    ],
)
