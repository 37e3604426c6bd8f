"""Cold start on Mono: cold.lua in a fresh process, beside the peers and by phase."""

import os
import sys
from functools import partial
from pathlib import Path

from .bench import SHORT, WORKLOADS, ZMETA, Bench, Sample, class_library_assemblies
from .process import Command
from .report import Report, Table, Target

TARGETS = ["//builder/cli:zmeta", "//tests/benchmarks:mono_alone", "//tests/benchmarks:warm"]

MONO_ALONE = "Mono alone"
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


def evict(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())  # Dirty pages would stay.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def run_list(bench: Bench, command: Command, mode: str, name: str, *required: str) -> Sample:
    finished = bench.run(command, MONO_THREADS_SUSPEND=mode, COLD_LIST=WORKLOADS / f"{name}.txt")
    phases = finished.phases() if "--stats" in command else {}
    return finished.figures("types", "ms", *required) | finished.usage | phases


def run_evicted(bench: Bench, plans: Path, command: Command, mode: str, name: str) -> Sample:
    evict(plans)
    return run_list(bench, command, mode, name)


def collect(bench: Bench, mode: str, cached: Path, evicted: Path) -> tuple[Samples, Samples]:
    script = WORKLOADS / "cold.lua"
    jobs = {}
    for name in LISTS:
        job = partial(run_list, bench)
        # The timers of --stats cost time themselves, so the totals come from runs without them.
        jobs[name, "total", ZMETA] = partial(job, bench.player(script, plans=cached), mode, name)
        for peer, command in bench.peers.items():
            required = ("environment_ms", "lua_bytes_per_type")
            jobs[name, "total", peer] = partial(job, [*command, script], mode, name, *required)
        command = bench.player("--stats", script, plans=cached)
        jobs[name, "phases", "cached"] = partial(job, command, mode, name)
        command = bench.player("--stats", script, plans=evicted)
        jobs[name, "phases", "evicted"] = partial(run_evicted, bench, evicted, command, mode, name)
    command = [bench.output("mono_alone"), WORKLOADS / "first-call.txt"]
    jobs["first-call", "total", MONO_ALONE] = partial(run_list, bench, command, mode, "first-call")

    found: dict[str, Samples] = {kind: {name: {} for name in LISTS} for kind in ("total", "phases")}
    for (name, kind, subject), sample in bench.best(jobs, SHORT).items():
        found[kind][name][subject] = sample
    for name in LISTS:
        environment = found["phases"][name]["cached"]["environment_ms"]
        found["total"][name][ZMETA]["environment_ms"] = environment
    return found["total"], found["phases"]


def heading(totals: Samples, name: str) -> str:
    return f"{LISTS[name]} {totals[name][ZMETA]['types']:.0f} types"


def totals_table(mode: str, totals: Samples) -> Table:
    columns = [
        *("", "Create the environment, ms", f"{heading(totals, 'touch')}, ms", "Lua bytes a type"),
        *(f"{heading(totals, 'first-call')}, ms", "Its page faults", "Its peak MiB"),
    ]
    rows = []
    for subject, call in totals["first-call"].items():
        touch = totals["touch"].get(subject, {})
        rows.append([
            subject,
            *(touch.get(figure) for figure in ("environment_ms", "ms", "lua_bytes_per_type")),
            *(call["ms"], call["minor_faults"] + call["major_faults"], call["resident_mib"]),
        ])
    return Table(f"Cold start, {mode}", columns, rows)


def phases_table(mode: str, phases: Samples) -> Table:
    runs = [(name, state) for name in LISTS for state in CACHE_STATES]
    columns = ["", *(f"{LISTS[name]}, plans {state}" for name, state in runs)]
    rows = [
        [label, *(phases[name][state][figure] for name, state in runs)]
        for figure, label in PHASE_ROWS.items()
    ]
    return Table(f"Cold start by phase, {mode}", columns, rows)


def targets(mode: str, totals: Samples) -> list[Target]:
    touch, call = totals["touch"], totals["first-call"]

    def faster(what: str, figure: str, limit: float) -> Target:
        peers = [(sample[figure], name) for name, sample in touch.items() if name != ZMETA]
        theirs, peer = min(peers, default=(None, "a peer"))
        ratio = None if theirs is None else theirs / touch[ZMETA][figure]
        return Target(f"{what}, {mode}: times faster than {peer}", ratio, "at least", limit)

    touching, calling = heading(totals, "touch"), heading(totals, "first-call")
    size, floors = touch[ZMETA]["lua_bytes_per_type"], call[ZMETA]["ms"] / call[MONO_ALONE]["ms"]
    return [
        faster("Create the environment", "environment_ms", 100),
        faster(touching, "ms", 50),
        Target(f"{touching}, {mode}: Lua bytes a type", size, "at most", 800),
        Target(f"{calling}, {mode}: times {MONO_ALONE}", floors, "at most", 1.2),
    ]


def measure(bench: Bench) -> Report:
    # Two copies, so that evicting one leaves the other in the cache.
    cached, evicted = (bench.scratch / state for state in CACHE_STATES)
    for plans in (cached, evicted):
        bench.plan(*class_library_assemblies(), "-o", plans)

    report = Report()
    for mode in bench.suspend_modes:
        totals, phases = collect(bench, mode, cached, evicted)
        if not all(states["evicted"]["read_kib"] for states in phases.values()):
            print(f"tools/bench: the plans in {evicted} stayed in memory; set TMPDIR to a folder "
                  "on a disk", file=sys.stderr)
        report.figures[mode] = {"totals": totals, "phases": phases}
        report.tables += [totals_table(mode, totals), phases_table(mode, phases)]
        report.targets += targets(mode, totals)
    return report
