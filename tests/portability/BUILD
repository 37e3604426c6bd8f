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

# The script `web` runs it. It is listed so that it is linted with the rest.
cc_library(
    name = "web_cases",
    testonly = True,
    srcs = ["web_test.cc"],
    deps = [
        "//platform",
        "//runtime/host/il2cpp:parts",
        "//runtime/lua/state",
        "//third_party:gtest",
    ],
)
