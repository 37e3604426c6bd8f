load("//tools/rules:embedded_file.bzl", "embedded_file")

embedded_file(
    name = "zlua_library",
    src = "zlua.lua",
    symbol = "zmeta::tools::stubs::ZLuaLibrary",
    visibility = ["//builder/tools/check:__pkg__"],
)

embedded_file(
    name = "xlua_library",
    src = "xlua.lua",
    symbol = "zmeta::tools::stubs::XLuaLibrary",
    visibility = ["//builder/tools/check:__pkg__"],
)

embedded_file(
    name = "xlua_util_library",
    src = "xlua_util.lua",
    symbol = "zmeta::tools::stubs::XLuaUtilLibrary",
)

cc_library(
    name = "stubs",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//builder/cli:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        ":xlua_library",
        ":xlua_util_library",
        ":zlua_library",
        "//builder/tools:conversions",
        "//builder/tools:flat_type",
        "//builder/tools:operators",
        "//builder/writer",
        "//platform",
        "//schema",
        "//third_party:pugixml",
        "//third_party:utfcpp",
    ],
)
