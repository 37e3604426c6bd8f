cc_library(
    name = "lua_checker",
    testonly = True,
    srcs = ["lua_checker_fuzzer.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = ["//builder/tools/check"],
)
