# Build with tools/bzl, test with tools/test.

exports_files(["docs/lua.md"])
