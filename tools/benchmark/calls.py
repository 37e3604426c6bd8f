"""Warm calls on Mono: zmeta and each peer on calls.lua."""

from functools import partial
from statistics import geometric_mean

from .bench import WORKLOADS, ZMETA, Bench, Sample
from .process import BenchError, Command
from .report import Cell, Report, Table, Target

TARGETS = ["//tests/benchmarks:warm"]

FIRST_CALLS = "first_calls_ms"


def time_calls(bench: Bench, command: Command, mode: str) -> Sample:
    finished = bench.run([*command, WORKLOADS / "calls.lua"], MONO_THREADS_SUSPEND=mode)
    times = finished.figures("floor", FIRST_CALLS)
    times.pop("environment_ms", None)
    return times


def crossings(times: Sample) -> Sample:
    return {case: ns for case, ns in times.items() if case not in ("floor", FIRST_CALLS)}


def mean(times: Sample) -> float:
    return geometric_mean(crossings(times).values())


def fastest_peer(subjects: dict[str, Sample]) -> str | None:
    peers = [name for name in subjects if name != ZMETA]
    return min(peers, key=lambda name: mean(subjects[name]), default=None)


def table(mode: str, subjects: dict[str, Sample]) -> Table:
    with_mean = {name: times | {"geometric mean": mean(times)} for name, times in subjects.items()}
    ours = with_mean.pop(ZMETA)
    columns = ["Case", f"{ZMETA}, ns", "in floors"]
    for name in with_mean:
        columns += [f"{name}, ns", f"÷ {ZMETA}"]
    rows = []
    for case in sorted(ours, key=lambda case: case == FIRST_CALLS):
        ns = ours[case]
        row: list[Cell] = [case, ns, ns / ours["floor"]]
        if case == FIRST_CALLS:
            row = ["first call of each, ms in all", ns, None]
        for times in with_mean.values():
            row += [times[case], times[case] / ns]
        rows.append(row)
    return Table(f"Warm calls, {mode}", columns, rows)


def targets(mode: str, subjects: dict[str, Sample]) -> list[Target]:
    ours, peer = subjects[ZMETA], fastest_peer(subjects)
    overall, least, worst = None, None, "the worst case"
    if peer:
        overall = mean(subjects[peer]) / mean(ours)
        least, case = min((subjects[peer][c] / ns, c) for c, ns in crossings(ours).items())
        worst += f" ({case})"
    against = f"times faster than {peer or 'a peer'}"
    return [
        Target(f"Warm calls, {mode}: geometric mean, {against}", overall, "at least", 3),
        Target(f"Warm calls, {mode}: {worst}, {against}", least, "at least", 1.5),
    ]


def measure(bench: Bench) -> Report:
    commands = {ZMETA: bench.player(), **bench.peers}
    best = bench.best({
        (mode, name): partial(time_calls, bench, command, mode)
        for mode in bench.suspend_modes
        for name, command in commands.items()
    })
    report = Report()
    for mode in bench.suspend_modes:
        subjects = {name: best[mode, name] for name in commands}
        for name, times in subjects.items():
            if differing := times.keys() ^ subjects[ZMETA].keys():
                raise BenchError(f"{name} and {ZMETA} differ in the cases {sorted(differing)}")
        report.figures[mode] = subjects
        report.tables.append(table(mode, subjects))
        report.targets += targets(mode, subjects)
    return report
