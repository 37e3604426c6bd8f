exports_files([
    "debian_source",
    "zig",
])
