# The seam into Lua's VM, and the only code that sees Lua's private headers.
cc_library(
    name = "vm",
    hdrs = glob(["*.h"]),
    visibility = ["//runtime/lua/state:__pkg__"],
    deps = [
        "//third_party:lua_headers",
        "//third_party:lua_private_headers",
    ],
)
