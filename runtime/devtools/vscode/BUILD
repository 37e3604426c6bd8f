# The extension that lets VS Code attach: see docs/debugger.md.
filegroup(
    name = "vscode",
    srcs = [
        "extension.js",
        "package.json",
    ],
    visibility = ["//visibility:public"],
)
