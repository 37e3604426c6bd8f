filegroup(
    name = "benchmark",
    srcs = glob(["*.py"]),
    visibility = ["//tests/benchmarks:__pkg__"],
)
