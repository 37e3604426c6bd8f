# All that assemble.sh needs of this folder.
filegroup(
    name = "unity",
    srcs = [
        "assemble.sh",
        "write_metas.py",
    ] + glob(["package/**"]),
    visibility = ["//visibility:public"],
)
