# The amalgamated sources, and all that is built from them: see docs/platforms.md.
load(":amalgamation.bzl", "amalgamated_folder", "amalgamation", "header_folder")
load(":ports.bzl", "PORTS", "port_library", "port_objects", "port_program")

package(default_visibility = ["//visibility:public"])

exports_files([
    "amalgamate.py",
    "flags.rsp",
    "rarely_run.txt",
])

# The files compile in parallel. Lua's macros and those of <windows.h> stay in files of their own.
LIBRARY = {
    "lua": ["//third_party:lua"],
    "platform": [
        "//platform",
        "//platform:file_names",
        "//platform:glob",
        "//platform:process",
    ],
    "binding": [
        "//runtime/binding",
        "//runtime/host/il2cpp",
        "//runtime/host/mono",
    ],
    "runtime": ["//runtime/api:release"],
}

# What the development library has besides.
DEVELOPMENT = {
    "sockets": ["//platform:socket"],
    "devtools": ["//runtime/api"],
}

BUILDER = {
    "platform": LIBRARY["platform"] + ["//platform:publishing"],
    "planner": ["//builder/writer"],
    "check": ["//builder/tools/link"],
    "commands": ["//builder/cli:zmeta"],
}

amalgamated_folder(
    name = "library",
    folder = "zmeta-sources/libzmeta",
    parts = LIBRARY,
)

amalgamated_folder(
    name = "development",
    folder = "zmeta-sources/development",
    parts = DEVELOPMENT,
    without = [target for targets in LIBRARY.values() for target in targets],
)

amalgamated_folder(
    name = "builder",
    folder = "zmeta-sources/zmeta",
    parts = BUILDER,
)

header_folder(
    name = "include",
    files = {
        "//runtime/api:zmeta.h": "",
        "@zmeta_lua//:private_header_files": "lua_private",
        "@zmeta_lua//:public_header_files": "",
    },
    folder = "zmeta-sources/include",
    installed = ["/usr/include/" + name for name in "CLI flatbuffers mono-2.0/mono nlohmann pugiconfig.hpp pugixml.hpp utf8 utf8.h xxhash.h".split(" ")],
)

[genrule(
    name = name,
    srcs = [source],
    outs = ["zmeta-sources/" + copy],
    cmd = "cp $< $@",
    tags = ["manual"],
) for name, source, copy in [
    ("exports", "//runtime/api:exports.map", "exports.map"),
    ("flags", "flags.rsp", "flags.rsp"),
    ("pugixml", "@zmeta_pugixml_source//:installed/src/pugixml.cpp", "zmeta/pugixml.cpp"),
]]

# What the Unity package compiles.
filegroup(
    name = "library_sources",
    srcs = [
        ":development",
        ":exports",
        ":flags",
        ":include",
        ":library",
    ],
)

filegroup(
    name = "sources",
    srcs = [
        ":builder",
        ":library_sources",
        ":pugixml",
    ],
    tags = ["manual"],
)

# For each port: PORT_objects, PORT_library, the same two with _development, and PORT_builder.
[(
    port_objects(
        name = port + "_objects",
        port = port,
        sources = [":library_" + part for part in LIBRARY],
    ),
    port_library(
        name = port + "_library",
        objects = [port + "_objects"],
        port = port,
    ),
    port_objects(
        name = port + "_development_objects",
        port = port,
        sources = [":development_" + part for part in DEVELOPMENT],
    ),
    port_library(
        name = port + "_development_library",
        folder = "development/",
        objects = ["ios_joined_objects"] if port == "ios" else [
            port + "_objects",
            port + "_development_objects",
        ],
        port = port,
    ),
    # CI takes the installed pugixml, so as not to download its source.
    port_objects(
        name = port + "_builder_objects",
        port = port,
        sources = [":builder_" + part for part in BUILDER] + ([] if port == "here" else [":pugixml"]),
    ),
    port_program(
        name = port + "_builder",
        flags = "-lpugixml" if port == "here" else "-s",
        objects = [port + "_builder_objects"],
        port = port,
        program = "zmeta",
    ),
) for port in PORTS]

# A linker takes from an archive only the objects that something names, and nothing names the
# development tools. So there they share an object with the API.
amalgamation(
    name = "runtime_with_tools",
    out = "runtime_with_tools.cpp",
    without = LIBRARY["lua"] + LIBRARY["platform"] + LIBRARY["binding"] + DEVELOPMENT["sockets"],
    deps = ["//runtime/api"],
)

port_objects(
    name = "ios_tools_objects",
    port = "ios",
    sources = [":runtime_with_tools"],
)

filegroup(
    name = "ios_joined_objects",
    srcs = [
        ":ios_development_objects_development_sockets",
        ":ios_tools_objects",
    ] + [":ios_objects_library_" + part for part in LIBRARY if part != "runtime"],
    tags = ["manual"],
)

amalgamation(
    name = "player",
    out = "player.cpp",
    without = ["//runtime/api"],
    deps = ["//runtime/player:zmeta-player"],
)

port_objects(
    name = "linux-x64_player_objects",
    flags = "-idirafter /usr/include",
    port = "linux-x64",
    sources = [":player"],
)

# It stands in for libzmeta.so, as //runtime/player does.
port_program(
    name = "linux-x64_player",
    flags = "-s -rdynamic -Wl,-soname,libzmeta.so $$(pkg-config --variable=libdir libedit)/libedit.so",
    objects = [
        ":linux-x64_development_objects",
        ":linux-x64_objects",
        ":linux-x64_player_objects",
    ],
    port = "linux-x64",
    program = "zmeta-player",
)

[genrule(
    name = "macos_" + part,
    srcs = ["macos-%s_%s" % (machine, part) for machine in ("arm64", "x64")],
    outs = ["macos/" + file],
    cmd = "$$(llvm-config --bindir)/llvm-lipo -create $(SRCS) -output $@",
    tags = ["manual"],
) for part, file in (
    ("library", "libzmeta.dylib"),
    ("development_library", "development/libzmeta.dylib"),
    ("builder", "zmeta"),
)]

# What tools/package hands out.
filegroup(
    name = "shipped",
    srcs = [
        ":ios_development_library",
        ":ios_library",
        ":linux-x64_builder",
        ":linux-x64_development_library",
        ":linux-x64_library",
        ":linux-x64_player",
        ":macos_builder",
        ":macos_development_library",
        ":macos_library",
        ":sources",
        ":windows-x64_builder",
        ":windows-x64_development_library",
        ":windows-x64_library",
        "//runtime/managed:ZLua",
        "//runtime/weaver",
    ],
    tags = ["manual"],
)
