"""The warm workloads, calls.lua and frame.lua: zmeta and each peer, on each host."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from .bench import HOSTS, IL2CPP, WORKLOADS, ZMETA, Bench, Sample, best_peer, case_names
from .process import BenchError, Command
from .report import Cell, Report, Table, Target, lead

FLOOR = "floor"
FIRST_CALLS = "first_calls_ms"


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    dialect: str
    # By host, how many times as fast as the peers zmeta should be: overall, and in its worst case.
    leads: Mapping[str, tuple[float, float]]

    @property
    def script(self) -> Path:
        return WORKLOADS / f"{self.name}.lua"

    def cases(self, chosen: Sequence[str] = ()) -> list[str]:
        """Its cases other than the floor. If any are chosen, it gives only those."""
        names = case_names(self.script)
        return [name for name in names if name != FLOOR and (name in chosen or not chosen)]


CALLS = Workload(
    "calls", "Warm calls", "zlua", {IL2CPP: (1.75, 1), "preemptive": (4.5, 2), "hybrid": (3, 1.5)}
)
FRAME = Workload("frame", "Frame work", "xlua", dict.fromkeys(HOSTS, (4, 1.5)))
ALL = {workload.name: workload for workload in (CALLS, FRAME)}


def time_cases(bench: Bench, workload: Workload, command: Command, host: str) -> Sample:
    """The result is empty if the script skipped itself, as frame.lua does in another dialect."""
    cases = workload.cases(bench.cases)
    finished = bench.run([*command, workload.script], host, BENCH_CASES=" ".join(cases))
    if "skipped" in finished.stdout.split():
        return {}
    figures = finished.figures(FLOOR, *cases)
    return {name: figures[name] for name in (FLOOR, *cases, FIRST_CALLS) if name in figures}


def crossings(times: Sample) -> Sample:
    return {case: ns for case, ns in times.items() if case not in (FLOOR, FIRST_CALLS)}


def mean(times: Sample) -> float:
    return geometric_mean(crossings(times).values())


def table(title: str, subjects: Mapping[str, Sample]) -> Table:
    with_mean = {name: times | {"geometric mean": mean(times)} for name, times in subjects.items()}
    ours = with_mean.pop(ZMETA)
    columns = ["Case", f"{ZMETA}, ns", "in floors"]
    for name in with_mean:
        columns += [f"{name}, ns", f"÷ {ZMETA}"]
    rows = []
    for case in sorted(ours, key=lambda case: case == FIRST_CALLS):
        ns = ours[case]
        row: list[Cell] = [case, ns, ns / ours[FLOOR]]
        if case == FIRST_CALLS:
            row = ["first call of each, ms in all", ns, None]
        for times in with_mean.values():
            row += [times[case], times[case] / ns]
        rows.append(row)
    return Table(title, columns, rows)


def targets(workload: Workload, host: str, subjects: Mapping[str, Sample]) -> list[Target]:
    """The mean and each case are compared with whichever peer is fastest at them."""
    title, (overall, least) = f"{workload.title} on {HOSTS[host]}", workload.leads[host]
    means = {name: mean(times) for name, times in subjects.items()}
    by_case = [
        lead(
            f"{title}: the worst case" + (f" ({case})" if best_peer(means) else ""),
            {name: times[case] for name, times in subjects.items()},
            least,
        )
        for case in crossings(subjects[ZMETA])
    ]
    worst = min(by_case, key=lambda target: target.measured or 0)
    return [lead(f"{title}: geometric mean", means, overall), worst]


def measure(workload: Workload, bench: Bench) -> Report:
    report = Report()
    if not workload.cases(bench.cases):
        return report
    for host in bench.hosts:
        commands = {ZMETA: bench.zmeta(host, workload.dialect), **bench.peers[host]}
        jobs = {
            name: partial(time_cases, bench, workload, command, host)
            for name, command in commands.items()
        }
        subjects = {name: times for name, times in bench.best(jobs).items() if times}
        if ZMETA not in subjects:
            raise BenchError(f"{ZMETA} skipped {workload.script}")
        report.figures[host] = subjects
        report.tables.append(table(f"{workload.title} on {HOSTS[host]}", subjects))
        # The targets are for a whole workload, so a few of its cases cannot meet or miss them.
        if not bench.cases:
            report.targets += targets(workload, host, subjects)
    return report
