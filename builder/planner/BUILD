load("//tools/rules:joined.bzl", "joined_library")

joined_library(
    name = "planner",
    generated_srcs = ["builder_version.cc"],
    visibility = [
        "//builder:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//builder/metadata",
        "//builder/planner/assemblies",
        "//platform",
        "//platform:glob",
        "//schema",
        "//third_party:pugixml",
    ],
)

filegroup(
    name = "versioned_sources",
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + [
        "//builder/metadata:sources",
        "//builder/planner/assemblies:sources",
        "//builder/writer:sources",
        "//platform:text_sources",
        "//schema:sources",
    ],
)

# The version is the hash of the files' sorted hashes. It leaves out paths and carriage returns,
# which differ between workspaces and systems.
genrule(
    name = "builder_version",
    srcs = [
        "builder_version.cc.in",
        ":versioned_sources",
    ],
    outs = ["builder_version.cc"],
    cmd = """
        version=$$(for file in $(locations :versioned_sources); do
            tr -d '\\r' <"$$file" | sha256sum | cut -c 1-64
        done | LC_ALL=C sort | sha256sum | cut -c 1-16)
        sed "s/@BUILDER_VERSION@/$$version/" $(location builder_version.cc.in) >$@
    """,
)
