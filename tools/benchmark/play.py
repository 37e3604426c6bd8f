"""The workloads that C# plays frame by frame: pauses.lua and hour.lua."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

from .bench import HOSTS, WORKLOADS, Bench, Sample, case_names
from .report import Cell, Report, Table, Target

PAUSES = WORKLOADS / "pauses.lua"
HOUR = WORKLOADS / "hour.lua"

# Each dialect, with each mode of Lua's collector.
SETTINGS = [
    f"{dialect}, {collector}"
    for dialect, collector in product(("zlua", "xlua"), ("incremental", "generational"))
]

# A workload that passes its limit of memory prints this figure in place of its own.
STOPPED = "stopped_at_frame"
PEAK = "resident_mib"

# Each case with callbacks, and the same loop with plain closures.
CONTROLS = {"callbacks": "closures", "callbacks_100": "closures_100"}
MOST_TIMES_THE_CONTROL = 3
BIG_OBJECTS = ("array_5", "array_30", "hidden_array_5", "hidden_array_30")
MOST_MIB_WITH_BIG_OBJECTS = 300

# A peak depends on where the collections happen to fall, so some growth is allowed. Keeping any one
# kind of thing that hour.lua drops would add more than this.
MOST_GROWTH_MIB = {"resident": 16, "lua": 8}
HOUR_FIGURES = [f"{part}_{heap}_mib" for heap in MOST_GROWTH_MIB for part in ("early", "late")]


def play(
    bench: Bench, script: Path, host: str, setting: str, wanted: list[str], case: str = ""
) -> Sample:
    dialect, collector = setting.split(", ")
    command = [*bench.zmeta(host, dialect), "--play", script]
    finished = bench.run(command, host, BENCH_COLLECTOR=collector, BENCH_CASE=case)
    figures = finished.figures() if STOPPED in finished.stdout else finished.figures(*wanted)
    return figures | {PEAK: finished.usage[PEAK]}


def stops(title: str, samples: Mapping[str, Sample]) -> list[str]:
    return [
        f"{title}, {name}: stopped at frame {sample[STOPPED]:.0f}, with {sample[PEAK]:.0f} MiB"
        for name, sample in samples.items()
        if STOPPED in sample
    ]


def pause_targets(title: str, by_setting: Mapping[str, Mapping[str, Sample]]) -> list[Target]:
    """Each target is for the worst setting. It is left out unless all of its cases ran."""
    runs = list(by_setting.values())
    targets = []
    if all(case in runs[0] for case in BIG_OBJECTS):
        peak = max(cases[case][PEAK] for cases in runs for case in BIG_OBJECTS)
        name = f"{title}: peak MiB with big objects"
        targets.append(Target(name, peak, "at most", MOST_MIB_WITH_BIG_OBJECTS))
    for case, control in CONTROLS.items():
        if case in runs[0] and control in runs[0]:
            pairs = [
                (cases[case].get("longest_ms"), cases[control].get("longest_ms")) for cases in runs
            ]
            ratios = [ours / plain for ours, plain in pairs if ours and plain]
            worst = max(ratios) if len(ratios) == len(runs) else None
            name = f"{title}: longest frame of {case}, in those of {control}"
            targets.append(Target(name, worst, "at most", MOST_TIMES_THE_CONTROL))
    return targets


def measure_pauses(bench: Bench) -> Report:
    report = Report()
    names = [name for name in case_names(PAUSES) if name in bench.cases or not bench.cases]
    wanted = ["longest_ms", "p99_ms"]
    for host in bench.hosts if names else ():
        title = f"Pauses on {HOSTS[host]}"
        by_setting = {
            setting: {name: play(bench, PAUSES, host, setting, wanted, name) for name in names}
            for setting in SETTINGS
        }
        rows: list[list[Cell]] = [
            [name, setting, *(cases[name].get(figure) for figure in (*wanted, PEAK))]
            for name in names
            for setting, cases in by_setting.items()
        ]
        columns = [
            "Case",
            "Dialect, collector",
            "Longest frame, ms",
            "99th percentile, ms",
            "Peak MiB",
        ]
        report.figures[host] = by_setting
        report.tables.append(Table(title, columns, rows))
        report.targets += pause_targets(title, by_setting)
        for setting, cases in by_setting.items():
            report.failures += stops(f"{title}, {setting}", cases)
    return report


def growths(title: str, samples: Mapping[str, Sample]) -> list[str]:
    return [
        f"{title}, {setting}: the {heap} peak grew by {growth:.0f} MiB, over {limit}"
        for setting, sample in samples.items()
        if STOPPED not in sample
        for heap, limit in MOST_GROWTH_MIB.items()
        if (growth := sample[f"late_{heap}_mib"] - sample[f"early_{heap}_mib"]) > limit
    ]


def measure_hour(bench: Bench) -> Report:
    report = Report()
    for host in bench.hosts:
        title = f"An hour's play on {HOSTS[host]}"
        samples = {setting: play(bench, HOUR, host, setting, HOUR_FIGURES) for setting in SETTINGS}
        rows: list[list[Cell]] = [
            [setting, *map(sample.get, HOUR_FIGURES)] for setting, sample in samples.items()
        ]
        columns = ["Dialect, collector", "Peak MiB, early", "late", "Lua's peak MiB, early", "late"]
        report.figures[host] = samples
        report.tables.append(Table(title, columns, rows))
        report.failures += stops(title, samples) + growths(title, samples)
    return report
