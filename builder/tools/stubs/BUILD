load("//tools/rules:embedded_file.bzl", "embedded_file")
load("//tools/rules:joined.bzl", "joined_library")

embedded_file(
    name = "zlua_library",
    src = "zlua.lua",
    symbol = "zmeta::tools::stubs::ZLuaLibrary",
)

embedded_file(
    name = "xlua_library",
    src = "xlua.lua",
    symbol = "zmeta::tools::stubs::XLuaLibrary",
)

embedded_file(
    name = "xlua_util_library",
    src = "xlua_util.lua",
    symbol = "zmeta::tools::stubs::XLuaUtilLibrary",
)

embedded_file(
    name = "zmeta_library",
    src = "zmeta.lua",
    symbol = "zmeta::tools::stubs::ZMetaLibrary",
)

joined_library(
    name = "stubs",
    visibility = [
        "//builder/cli:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        ":xlua_library",
        ":xlua_util_library",
        ":zlua_library",
        ":zmeta_library",
        "//builder/tools",
        "//builder/writer",
        "//platform",
        "//third_party:pugixml",
        "//third_party:utfcpp",
    ],
)
