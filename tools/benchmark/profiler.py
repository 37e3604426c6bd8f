"""What the profiler adds to frame.lua while it samples."""

from collections.abc import Mapping
from functools import partial

from . import instructions, warm
from .bench import HOSTS, Bench, Sample
from .report import Cell, Report, Table, Target

MOST_PERCENT = 10
# Callgrind runs about 50 times slower, so this gives as many samples for the same work.
INTERVAL_UNDER_CALLGRIND = "50"


def settings(is_profiled: bool, interval: str) -> dict[str, str]:
    return {"BENCH_PROFILE_INTERVAL": interval} if is_profiled else {}


def time_frame(bench: Bench, host: str, is_profiled: bool) -> Sample:
    setting = [f"{name}={value}" for name, value in settings(is_profiled, "1").items()]
    command = ["env", *setting, *bench.zmeta(host, warm.FRAME.dialect)]
    return warm.time_cases(bench, warm.FRAME, command, host)


def count_frame(bench: Bench, host: str, is_profiled: bool) -> Sample:
    command, prefix = instructions.profiled(bench, warm.FRAME, host)
    environment = instructions.counting(bench, " ".join(warm.FRAME.cases(bench.cases)))
    environment |= settings(is_profiled, INTERVAL_UNDER_CALLGRIND)
    output = bench.run(command, host, **environment).stdout
    return instructions.read_counts(bench, host, prefix, output)


def add_host(report: Report, host: str, unit: str, samples: Mapping[bool, Sample]) -> None:
    title = f"The profiler on {HOSTS[host]}"
    plain, profiled = (
        warm.crossings(samples[key]) | {"geometric mean": warm.mean(samples[key])}
        for key in (False, True)
    )
    added = {case: 100 * (profiled[case] / cost - 1) for case, cost in plain.items()}
    rows: list[list[Cell]] = [[case, plain[case], profiled[case], added[case]] for case in plain]
    report.figures[host] = {"plain": plain, "profiled": profiled}
    report.tables.append(Table(title, ["Case", unit, "while it samples", "added, %"], rows))
    name = f"{title}: {unit} added to frame work, %"
    report.targets.append(Target(name, added["geometric mean"], "at most", MOST_PERCENT))


def measure_time(bench: Bench) -> Report:
    report = Report()
    for host in bench.hosts if warm.FRAME.cases(bench.cases) else []:
        jobs = {key: partial(time_frame, bench, host, key) for key in (False, True)}
        add_host(report, host, "ns", bench.best(jobs))
    return report


def measure_instructions(bench: Bench) -> Report:
    report = Report()
    for host in bench.hosts if warm.FRAME.cases(bench.cases) else []:
        counts = {key: count_frame(bench, host, key) for key in (False, True)}
        add_host(report, host, "instructions", counts)
    return report
