"""Instructions per warm call, counted by Callgrind and held under tests/benchmarks/ceilings.toml."""

import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .bench import WORKLOADS, Bench, Sample
from .process import BenchError
from .report import Cell, Report, Table

TARGETS = ["//tests/benchmarks:warm"]

CEILINGS = WORKLOADS / "ceilings.toml"
ITERATIONS = 1000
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


def count(bench: Bench, mode: str) -> Sample:
    prefix = bench.scratch / f"callgrind-{mode}"
    callgrind = [
        *("valgrind", "--quiet", "--tool=callgrind", "--vgdb=no", "--separate-threads=yes"),
        *("--dump-before=difftime", f"--callgrind-out-file={prefix}"),
    ]
    cases = bench.run(
        [*callgrind, *bench.player(), WORKLOADS / "calls.lua"],
        MONO_THREADS_SUSPEND=mode,
        BENCH_COUNTED_ITERATIONS=str(ITERATIONS),
    ).stdout.split()

    counts = {}
    for number, case in enumerate(cases, 1):
        last = number * STRETCHES_PER_CASE
        single, double = (Path(f"{prefix}.{stretch}-01") for stretch in (last - 1, last))
        counts[case] = (total(double) - total(single)) / ITERATIONS
        if counts[case] <= 0:
            raise BenchError(f"{case} was counted at {counts[case]} instructions ({mode})")
        if bench.profiles:
            keep(double, bench.profiles / f"{case}.{mode}")
    return counts


def judge(counts: dict[str, Sample], ceilings: dict[str, Sample]) -> Report:
    """`counts` is by mode and then case; `ceilings` is by case and then mode."""
    report = Report(figures=counts)
    columns = ["Case"]
    rows: dict[str, list[Cell]] = {}
    for mode, cases in counts.items():
        columns += [mode, "in floors", "ceiling"]
        for case in sorted(ceilings.keys() - cases.keys()):
            report.failures.append(f"{case} has a ceiling, but was not counted ({mode})")
        for case, instructions in cases.items():
            floors = instructions / cases["floor"]
            ceiling = ceilings.get(case, {}).get(mode)
            rows.setdefault(case, [case]).extend([round(instructions), floors, ceiling])
            if case == "floor":
                continue
            if ceiling is None:
                report.failures.append(f"{case} has no ceiling in {CEILINGS.name} ({mode})")
            elif floors > ceiling:
                report.failures.append(f"{case} takes {floors:.2f} floors, over {ceiling} ({mode})")
    report.tables.append(Table("Instructions per warm call", columns, list(rows.values())))
    return report


def measure(bench: Bench) -> Report:
    # Counts do not depend on the machine's load, so the modes can run at once.
    with ThreadPoolExecutor() as pool:
        counts = dict(zip(bench.suspend_modes, pool.map(partial(count, bench), bench.suspend_modes)))
    try:
        return judge(counts, tomllib.loads(CEILINGS.read_text()))
    except tomllib.TOMLDecodeError as error:
        raise BenchError(f"{CEILINGS}: {error}") from error
