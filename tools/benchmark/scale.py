"""How costs grow with the number of types in an assembly, and of live objects."""

from functools import partial
from pathlib import Path

from .bench import PLAYER_TARGETS, SHORT, WORKLOADS, Bench, Sample
from .builder import build_afresh
from .report import Report, Table, Target

TYPE_COUNTS = (100, 10_000, 100_000)
OBJECT_COUNTS = (10_000, 1_000_000)
TARGETS = [
    *PLAYER_TARGETS,
    *(f"//tests/benchmarks:scale_{count}_assembly" for count in TYPE_COUNTS),
]

# The greatest ratio that still counts as "the same", given the noise of short timings.
SAME = 1.25
TYPE_COLUMNS = {
    "process_ms": "Build, ms",
    "cpu_ms": "Its CPU ms",
    "resident_mib": "Its peak MiB",
    "plans_mb": "Plans, MB",
    "plan_open_ms": "Plan open, ms",
    "first_touch_ms": "Touch one type, ms",
    "wiring_ms": "Wire its method, ms",
    "running_ms": "Lua and C#, ms",
}


def open_and_touch(bench: Bench, assembly: Path, plans: Path, count: int) -> Sample:
    last = count - 1
    code = f"assert(CSharp.Scale['Scale.N{last // 100}.T{last}'].Number() == {last})"
    player = bench.player("--stats", "-r", assembly.parent, "-e", code, plans=plans)
    return bench.run(player, bench.suspend_modes[0]).phases()


def push(bench: Bench, mode: str, count: int) -> Sample:
    player = bench.player(WORKLOADS / "live_objects.lua", str(count))
    return bench.run(player, mode).figures("push_ns")


def growth(types: dict[int, Sample], figure: str) -> float | None:
    """The cost of one more type in the largest assembly, over that in the middle one."""
    base, *others = TYPE_COUNTS
    middle, largest = ((types[n][figure] - types[base][figure]) / (n - base) for n in others)
    return largest / middle if middle > 0 else None


def measure_types(bench: Bench, report: Report) -> None:
    builds, touches = {}, {}
    for count in TYPE_COUNTS:
        assembly, plans = bench.output(f"scale_{count}/Scale.dll"), bench.scratch / f"scale-{count}"
        builds[count] = partial(build_afresh, bench, [assembly], plans)
        touches[count] = partial(open_and_touch, bench, assembly, plans, count)
    types = bench.best(builds)
    for count, phases in bench.best(touches, SHORT).items():
        types[count] |= phases

    report.figures["types"] = types
    rows = [[count, *map(sample.get, TYPE_COLUMNS)] for count, sample in types.items()]
    report.tables.append(Table("Generated assemblies", ["Types", *TYPE_COLUMNS.values()], rows))
    smallest, middle, largest = TYPE_COUNTS
    # In wall time, a small assembly hides behind mscorlib, which another core plans meanwhile.
    for what, figure in (("CPU time", "cpu_ms"), ("memory", "resident_mib")):
        name = f"Scale: build {what} a type, {largest:,} types over {middle:,}"
        report.targets.append(Target(name, growth(types, figure), "at most", SAME))
    parts = ("plan_open_ms", "first_touch_ms", "wiring_ms", "running_ms")
    cost = {n: sum(map(sample.__getitem__, parts)) for n, sample in types.items()}
    for count in (middle, largest):
        name = f"Scale: open a plan and touch one type, {count:,} types over {smallest:,}"
        report.targets.append(Target(name, cost[count] / cost[smallest], "at most", SAME))


def measure_objects(bench: Bench, report: Report) -> None:
    modes = bench.suspend_modes
    best = bench.best({(m, n): partial(push, bench, m, n) for m in modes for n in OBJECT_COUNTS})
    ns = {mode: {n: best[mode, n]["push_ns"] for n in OBJECT_COUNTS} for mode in modes}

    report.figures["push_ns"] = ns
    rows = [[count, *(ns[mode][count] for mode in modes)] for count in OBJECT_COUNTS]
    report.tables.append(Table("Pushing live objects, ns each", ["Objects", *modes], rows))
    few, many = OBJECT_COUNTS
    for mode in modes:
        name = f"Scale, {mode}: push an object, {many:,} live over {few:,}"
        report.targets.append(Target(name, ns[mode][many] / ns[mode][few], "at most", SAME))


def measure(bench: Bench) -> Report:
    report = Report()
    measure_types(bench, report)
    measure_objects(bench, report)
    return report
