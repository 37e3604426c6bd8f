# All that assemble.sh needs of this folder.
filegroup(
    name = "unity",
    srcs = [
        "assemble.sh",
        "write_metas.py",
        "//runtime/devtools/vscode",
        "//runtime/host/il2cpp:game/zmeta_guard.cpp",
        "//runtime/weaver:sources",
    ] + glob(["package/**"]),
    visibility = ["//visibility:public"],
)
