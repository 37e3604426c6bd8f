workspace(name = "zmeta")

load("//third_party:deps.bzl", "zmeta_dependencies")

zmeta_dependencies()
