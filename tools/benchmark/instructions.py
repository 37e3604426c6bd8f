"""Instructions per warm case, counted by Callgrind and held under ceilings.toml."""

import os
import re
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomllib

from . import warm
from .bench import IL2CPP, WORKLOADS, ZMETA_TARGETS, Bench, Sample
from .process import BenchError, Command
from .report import Cell, Report, Table

TARGETS = [*ZMETA_TARGETS, "//tests/benchmarks:libcounter.so"]

CEILINGS = WORKLOADS / "ceilings.toml"
ITERATIONS = 1024  # Some cases do 4 or 16 calls at a time, so it is a multiple of those.
STRETCHES_PER_CASE = 3  # See measure.lua.


def total(profile: Path) -> int:
    found = re.search(rb"^totals: (\d+)", profile.read_bytes(), re.MULTILINE)
    if found is None:
        raise BenchError(f"{profile} is not a whole Callgrind profile")
    return int(found[1])


def keep(profile: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    # A call that began before the stretch is counted 0 times, and callgrind_annotate would take
    # all of its cost for the caller's own.
    destination.write_bytes(profile.read_bytes().replace(b"\ncalls=0 ", b"\ncalls=1 "))


def profiled(bench: Bench, workload: warm.Workload, host: str) -> tuple[Command, Path]:
    """The command that runs a workload under Callgrind, and the start of its profiles' names."""
    prefix = bench.scratch / f"callgrind-{workload.name}-{host}"
    callgrind = [
        *("valgrind", "--quiet", "--tool=callgrind", "--vgdb=no", "--separate-threads=yes"),
        *("--instr-atstart=no", f"--callgrind-out-file={prefix}"),
    ]
    return [*bench.zmeta(host, workload.dialect, under=callgrind), workload.script], prefix


def counting(bench: Bench, cases: str) -> dict[str, str]:
    """The environment in which measure.lua counts those cases."""
    return {
        "BENCH_CASES": cases,
        "BENCH_COUNTED_ITERATIONS": str(ITERATIONS),
        "BENCH_COUNTER": str(bench.output("libcounter.so")),
    }


def read_counts(bench: Bench, host: str, prefix: Path, output: str) -> Sample:
    counts = {}
    for number, case in enumerate(re.findall(r"^counting (\w+)", output, re.MULTILINE), 1):
        last = number * STRETCHES_PER_CASE
        single, double = (Path(f"{prefix}.{stretch}-01") for stretch in (last - 1, last))
        counts[case] = (total(double) - total(single)) / ITERATIONS
        if counts[case] <= 0:
            raise BenchError(f"{case} was counted at {counts[case]} instructions ({host})")
        if bench.profiles:
            keep(double, bench.profiles / f"{case}.{host}")
    if warm.FLOOR not in counts:
        raise BenchError(f"nothing was counted ({host}):\n{output}")
    return counts


def judge(
    title: str, counts: Mapping[str, Sample], ceilings: Mapping[str, Sample], report: Report
) -> None:
    """`counts` is by host and then case; `ceilings` is by case and then host."""
    columns = ["Case"]
    rows: dict[str, list[Cell]] = {}
    for host, cases in counts.items():
        columns += [host, "in floors", "ceiling"]
        for case, instructions in cases.items():
            floors = instructions / cases[warm.FLOOR]
            ceiling = ceilings.get(case, {}).get(host)
            rows.setdefault(case, [case]).extend([round(instructions), floors, ceiling])
            # CI has no Player, so a ceiling for IL2CPP is optional.
            if ceiling is None and case != warm.FLOOR and host != IL2CPP:
                report.failures.append(f"{case} has no ceiling in {CEILINGS.name} ({host})")
            elif ceiling is not None and floors > ceiling:
                report.failures.append(f"{case} takes {floors:.2f} floors, over {ceiling} ({host})")
    report.tables.append(Table(f"{title}, in instructions", columns, list(rows.values())))


def unused(ceilings: Collection[str]) -> list[str]:
    cases = {case for workload in warm.ALL.values() for case in workload.cases()}
    return [
        f"{case} has a ceiling, but is in no workload" for case in ceilings if case not in cases
    ]


def measure(bench: Bench) -> Report:
    try:
        ceilings = tomllib.loads(CEILINGS.read_text())
    except tomllib.TOMLDecodeError as error:
        raise BenchError(f"{CEILINGS}: {error}") from error

    # Counts do not depend on the machine's load, so the processes can run at once.
    started = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for workload in warm.ALL.values():
            cases = " ".join(workload.cases(bench.cases))
            environment = counting(bench, cases)
            for host in bench.hosts if cases else []:
                command, prefix = profiled(bench, workload, host)
                process = pool.submit(bench.run, command, host, **environment)
                started.append((workload.name, host, prefix, process))

    report = Report(failures=unused(ceilings))
    for name, host, prefix, process in started:
        counts = read_counts(bench, host, prefix, process.result().stdout)
        report.figures.setdefault(name, {})[host] = counts
    for name, by_host in report.figures.items():
        judge(warm.ALL[name].title, by_host, ceilings, report)
    return report
