"""Cold start: cold.lua in a fresh process, beside the peers, and on Mono by phase too."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from .bench import (
    FROM_CSHARP,
    HOSTS,
    IL2CPP,
    MONO_ALONE,
    OWN_SUBJECTS,
    PLAYER_TARGETS,
    SHORT,
    WORKLOADS,
    XLUA_DIALECT,
    ZMETA,
    Bench,
    Sample,
    class_library_assemblies,
)
from .process import Command
from .report import Cell, Report, Table, Target, lead

TARGETS = [*PLAYER_TARGETS, "//tests/benchmarks:mono_alone"]

SCRIPT = WORKLOADS / "cold.lua"
GENERATED_CLASSES = 200  # As many as tests/benchmarks/BUILD puts into Cold.dll.
LISTS = {"touch": "Touch", "first-call": "Construct and call"}
CACHE_STATES = ("cached", "evicted")
PHASE_ROWS = {
    "host_start_ms": "Host start, ms",
    "environment_ms": "Environment, ms",
    "plan_open_ms": "Plan open, ms",
    "first_touch_ms": "First touch, ms",
    "wiring_ms": "First call: wiring, ms",
    "running_ms": "First call: Lua and C#, ms",
    "minor_faults": "Minor page faults",
    "major_faults": "Major page faults",
    "read_kib": "Read from disk, KiB",
    "resident_mib": "Peak resident memory, MiB",
}

# By list, and then by subject or by the state of the page cache.
Samples = dict[str, dict[str, Sample]]
Jobs = dict[tuple[str, str], Callable[[], Sample]]


def evict(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())  # Dirty pages would stay.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def list_file(bench: Bench, host: str, name: str) -> Path:
    """Mono uses its class library. A Player has little of that, and uses generated classes."""
    if host != IL2CPP:
        return WORKLOADS / f"{name}.txt"
    member = " Count" if name == "touch" else ""
    file = bench.scratch / f"{name}.txt"
    file.write_text("".join(f"Cold Cold.C{n}{member}\n" for n in range(GENERATED_CLASSES)))
    return file


def run_list(bench: Bench, command: Command, host: str, name: str) -> Sample:
    finished = bench.run(command, host, COLD_LIST=list_file(bench, host, name))
    phases = finished.phases() if "--stats" in command else {}
    return finished.figures("types", "ms") | finished.usage | phases


def run_evicted(bench: Bench, plans: Path, command: Command, mode: str, name: str) -> Sample:
    evict(plans)
    return run_list(bench, command, mode, name)


def jobs_of(bench: Bench, host: str, subjects: Mapping[str, Command]) -> Jobs:
    return {
        (name, subject): partial(run_list, bench, [*command, SCRIPT], host, name)
        for name in LISTS
        for subject, command in subjects.items()
    }


def collect(bench: Bench, jobs: Jobs) -> Samples:
    samples: Samples = {name: {} for name in LISTS}
    for (name, subject), sample in bench.best(jobs, SHORT).items():
        samples[name][subject] = sample
    return samples


def collect_il2cpp(bench: Bench) -> Samples:
    ours = {ZMETA: bench.zmeta(IL2CPP), XLUA_DIALECT: bench.zmeta(IL2CPP, "xlua")}
    return collect(bench, jobs_of(bench, IL2CPP, {**ours, **bench.peers[IL2CPP]}))


def collect_mono(bench: Bench, mode: str) -> tuple[Samples, Samples]:
    """Returns the totals and the phases."""
    # There are two copies of the plans, so that evicting one leaves the other in the cache.
    cached, evicted = (bench.scratch / state for state in CACHE_STATES)
    for plans in (cached, evicted):
        bench.plan(*class_library_assemblies(), "-o", plans)

    # The timers of --stats cost time themselves, so the totals come from runs without them.
    ours = {ZMETA: bench.player(plans=cached), FROM_CSHARP: bench.zmeta(mode, plans=cached)}
    jobs = jobs_of(bench, mode, {**ours, **bench.peers[mode]})
    alone = [bench.output("mono_alone"), list_file(bench, mode, "first-call")]
    jobs["first-call", MONO_ALONE] = partial(run_list, bench, alone, mode, "first-call")
    totals = collect(bench, jobs)

    jobs = jobs_of(bench, mode, {"cached": bench.player("--stats", plans=cached)})
    command = bench.player("--stats", SCRIPT, plans=evicted)
    for name in LISTS:
        jobs[name, "evicted"] = partial(run_evicted, bench, evicted, command, mode, name)
    phases = collect(bench, jobs)
    if not all(states["evicted"]["read_kib"] for states in phases.values()):
        advice = "set TMPDIR to a folder on a disk"
        print(f"tools/bench: the plans in {evicted} stayed in memory; {advice}", file=sys.stderr)

    for name in LISTS:
        totals[name][ZMETA]["environment_ms"] = phases[name]["cached"]["environment_ms"]
    return totals, phases


def heading(totals: Samples, name: str) -> str:
    return f"{LISTS[name]} {totals[name][ZMETA]['types']:.0f} types"


def steps(totals: Samples) -> dict[str, dict[str, float]]:
    """Each subject's milliseconds for the environment, for touching, and for first calls."""

    def times(name: str, figure: str) -> dict[str, float]:
        return {who: sample[figure] for who, sample in totals[name].items() if figure in sample}

    lists = {heading(totals, name): times(name, "ms") for name in LISTS}
    return {"Create the environment": times("touch", "environment_ms")} | lists


def totals_table(host: str, totals: Samples) -> Table:
    columns = [
        *("", "Create the environment, ms", f"{heading(totals, 'touch')}, ms", "Lua bytes a type"),
        *(f"{heading(totals, 'first-call')}, ms", "Its page faults", "Its peak MiB"),
    ]
    rows: list[list[Cell]] = []
    for subject, call in totals["first-call"].items():
        touch = totals["touch"].get(subject, {})
        rows.append(
            [
                subject,
                *(touch.get(figure) for figure in ("environment_ms", "ms", "lua_bytes_per_type")),
                *(call["ms"], call["minor_faults"] + call["major_faults"], call["resident_mib"]),
            ]
        )
    return Table(f"Cold start on {HOSTS[host]}", columns, rows)


def phases_table(mode: str, phases: Samples) -> Table:
    runs = [(name, state) for name in LISTS for state in CACHE_STATES]
    columns = ["", *(f"{LISTS[name]}, plans {state}" for name, state in runs)]
    rows: list[list[Cell]] = [
        [label, *(phases[name][state][figure] for name, state in runs)]
        for figure, label in PHASE_ROWS.items()
    ]
    return Table(f"Cold start by phase on {HOSTS[mode]}", columns, rows)


def targets(host: str, totals: Samples) -> list[Target]:
    creating, touching, calling = steps(totals).items()

    def faster(step: tuple[str, dict[str, float]], limit: float) -> Target:
        what, times = step
        return lead(f"{what} on {HOSTS[host]}", times, limit)

    if host == IL2CPP:
        # The peers' cold starts are close, and which is faster varies, so each has its own rows.
        peers = [name for name in touching[1] if name not in OWN_SUBJECTS]
        return [
            faster((what, {name: times[name] for name in (ZMETA, peer)}), limit)
            for (what, times), limit in ((creating, 12), (touching, 20), (calling, 12))
            for peer in peers
            if peer in times
        ]
    size, (what, times) = totals["touch"][ZMETA]["lua_bytes_per_type"], calling
    floors = times[ZMETA] / times[MONO_ALONE]
    return [
        faster(creating, 100),
        faster(touching, 50),
        Target(f"Lua bytes a touched type on {HOSTS[host]}", size, "at most", 800),
        Target(f"{what} on {HOSTS[host]}, times {MONO_ALONE}", floors, "at most", 1.2),
    ]


def measure(bench: Bench) -> Report:
    report = Report()
    for host in bench.hosts:
        if host == IL2CPP:
            totals = collect_il2cpp(bench)
            report.figures[host] = {"totals": totals}
            report.tables.append(totals_table(host, totals))
        else:
            totals, phases = collect_mono(bench, host)
            report.figures[host] = {"totals": totals, "phases": phases}
            report.tables += [totals_table(host, totals), phases_table(host, phases)]
        report.targets += targets(host, totals)
    return report
