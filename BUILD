# zmeta has no targets at the top level. Build with tools/bzl, test with tools/test.
