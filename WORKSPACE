workspace(name = "zmeta")

load("//third_party:deps.bzl", "zmeta_dependencies")

zmeta_dependencies()

load("//tools/sanitizers:toolchain.bzl", "sanitizer_toolchain")

sanitizer_toolchain(name = "zmeta_sanitizers")
