exports_files(
    ["builder_version.cmake"],
    visibility = ["//tests/builder:__pkg__"],
)
