sh_test(
    name = "exports_test",
    size = "small",
    srcs = ["exports_test.sh"],
    args = [
        "$(rootpath //runtime/api:libzmeta.so)",
        "$(rootpath //runtime/api:zmeta.h)",
    ],
    data = [
        "//runtime/api:libzmeta.so",
        "//runtime/api:zmeta.h",
    ],
)

# tools/cross runs it. It is listed so that it is compiled and linted with the rest.
cc_binary(
    name = "load_library",
    testonly = True,
    srcs = [
        "load_library.cc",
        "//runtime/api:zmeta.h",
    ],
    deps = [
        "//platform",
        "//third_party:lua_headers",
    ],
)
