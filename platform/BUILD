# All that zmeta asks of an operating system, and text. Each posix*, web* or windows* file is empty
# on the other systems.
package(default_visibility = [
    "//builder:__subpackages__",
    "//runtime:__subpackages__",
    "//schema/model:__pkg__",
    "//tests:__subpackages__",
    "//tools/ports:__pkg__",
])

cc_library(
    name = "platform",
    srcs = [
        "mapped_file.cc",
        "measure_mapping.h",
        "no_demangler.cc",
        "posix.cc",
        "web.cc",
        "windows.cc",
        "windows_paths.cc",
        "windows_threads.cc",
    ],
    hdrs = glob(
        ["*.h"],
        exclude = [
            "error.h",
            "file_names.h",
            "glob.h",
            "measure_mapping.h",
            "process.h",
            "publishing.h",
            "socket.h",
            "text.h",
            "windows_api.h",
        ],
    ),
    linkopts = ["-ldl"],
    deps = [":windows_api"],
)

cc_library(
    name = "text",
    srcs = ["text.cc"],
    hdrs = [
        "error.h",
        "text.h",
    ],
    deps = ["//third_party:utfcpp"],
)

cc_library(
    name = "file_names",
    srcs = ["file_names.cc"],
    hdrs = ["file_names.h"],
    deps = [":text"],
)

cc_library(
    name = "glob",
    srcs = ["glob.cc"],
    hdrs = ["glob.h"],
)

# These decide some of a plan's bytes, so the builder's version is a hash of them too.
filegroup(
    name = "text_sources",
    srcs = [
        "error.h",
        "glob.cc",
        "text.cc",
        "text.h",
    ],
)

cc_library(
    name = "process",
    srcs = [
        "posix_process.cc",
        "windows_process.cc",
    ],
    hdrs = ["process.h"],
    deps = [":windows_api"],
)

# Only the debugger has a socket.
cc_library(
    name = "socket",
    srcs = [
        "posix_socket.cc",
        "windows_socket.cc",
    ],
    hdrs = ["socket.h"],
    deps = [
        ":platform",
        ":windows_api",
    ],
)

# Only the builder writes files.
cc_library(
    name = "publishing",
    srcs = [
        "posix_publishing.cc",
        "windows_publishing.cc",
    ],
    hdrs = ["publishing.h"],
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
        "//tools/ports:__pkg__",
    ],
    deps = [":windows_api"],
)

cc_library(
    name = "windows_api",
    textual_hdrs = ["windows_api.h"],
    visibility = ["//visibility:private"],
)
