exports_files([
    "debian_source",
    "debug_client",
    "zig",
])
