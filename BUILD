# Build with tools/bzl, test with tools/test.

exports_files([
    "docs/day.md",
    "docs/editors.md",
    "docs/hotfix.md",
    "docs/lua.md",
    "docs/memory.md",
    "docs/native.md",
    "docs/tutorial.md",
    "docs/xlua.md",
])
