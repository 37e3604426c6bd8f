"""Measures zmeta against its floors and its peers. docs/performance.md gives the method."""

import argparse
import json
import os
import platform
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from . import builder, chart, cold, dialect, instructions, play, profiler, scale, warm
from .bench import (
    CHECKOUT,
    HOSTS,
    IL2CPP,
    OWN_SUBJECTS,
    PLAYER_TARGETS,
    SUSPEND_MODES,
    ZMETA_TARGETS,
    Bench,
    case_names,
)
from .process import BenchError
from .report import Report, targets_table


class Section(NamedTuple):
    measure: Callable[[Bench], Report]
    targets: list[str]  # For Bazel to build.
    needs_mono: bool = False
    runs_by_default: bool = True


SECTIONS = {
    "calls": Section(partial(warm.measure, warm.CALLS), ZMETA_TARGETS),
    "frame": Section(partial(warm.measure, warm.FRAME), ZMETA_TARGETS),
    "cold": Section(cold.measure, cold.TARGETS),
    "dialect": Section(dialect.measure, PLAYER_TARGETS, needs_mono=True),
    "builder": Section(builder.measure, builder.TARGETS, needs_mono=True),
    "scale": Section(scale.measure, scale.TARGETS, needs_mono=True),
    "instructions": Section(instructions.measure, instructions.TARGETS),
    "profiler": Section(profiler.measure_time, ZMETA_TARGETS),
    "profiler-instructions": Section(
        profiler.measure_instructions, instructions.TARGETS, runs_by_default=False
    ),
    "pauses": Section(play.measure_pauses, ZMETA_TARGETS),
    "hour": Section(play.measure_hour, ZMETA_TARGETS, runs_by_default=False),
}
# The chart shows these sections, and "il2cpp" is short for them on that host.
HEADLINE = ["calls", "frame", "cold"]


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    words = shlex.split(command)
    if not name or not words:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=COMMAND")
    return name, words


def new_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)

    def add(name: str, metavar: str, text: str, **more: Any) -> None:
        parser.add_argument(name, metavar=metavar, help=text, **more)

    def add_repeated(name: str, metavar: str, text: str, **more: Any) -> None:
        add(name, metavar, f"{text}; may be repeated", action="append", default=[], **more)

    add(
        "sections",
        "SECTION",
        f"of {', '.join(SECTIONS)}; by default all but hour and profiler-instructions",
        nargs="*",
    )
    add("--il2cpp", "FOLDER", "a Player that was made from //tests/benchmarks:player", type=Path)
    add_repeated("--peer", "NAME=COMMAND", "another binding on Mono", type=peer)
    add_repeated("--il2cpp-peer", "NAME=COMMAND", "another binding on IL2CPP", type=peer)
    add_repeated("--host", "HOST", f"only this one of {', '.join(HOSTS)}", choices=HOSTS)
    add("--suspend", "MODE", f"on Mono, only {' or '.join(SUSPEND_MODES)}", choices=SUSPEND_MODES)
    add_repeated("--case", "NAME", "only this case, or the cases of calls or of frame")
    add(
        "--runs", "N", "processes for each figure, or 3N if short (default: 3)", type=int, default=3
    )
    add("--json", "FILE", "write every figure and target", type=Path)
    add(
        "--chart", "FILE", "run the sections calls, frame and cold, and draw them as SVG", type=Path
    )
    add("--profiles", "DIR", "keep each case's profile from the section instructions", type=Path)
    add("--built", "DIR", "build nothing, and use this bazel-bin", type=Path)
    return parser


def choose_hosts(options: argparse.Namespace) -> list[str]:
    if options.sections == [IL2CPP]:
        return [IL2CPP]
    modes = [options.suspend] if options.suspend else list(SUSPEND_MODES)
    hosts = options.host or ([IL2CPP, *modes] if options.il2cpp else modes)
    return [host for host in HOSTS if host in hosts]


def choose_sections(options: argparse.Namespace) -> list[str]:
    names: list[str] = []
    for name in options.sections:
        names += HEADLINE if name == IL2CPP else [name]
    if not names:
        has_mono = options.host != [IL2CPP]
        names = [
            name
            for name, section in SECTIONS.items()
            if section.runs_by_default and (has_mono or not section.needs_mono)
        ]
    return list(dict.fromkeys(names + (HEADLINE if options.chart else [])))


def choose_cases(options: argparse.Namespace) -> list[str]:
    cases: list[str] = []
    for name in ",".join(options.case).replace(",", " ").split():
        cases += warm.ALL[name].cases() if name in warm.ALL else [name]
    return cases


def problems(options: argparse.Namespace) -> Iterator[str]:
    for name in options.sections:
        if name not in SECTIONS:
            yield f"'{name}' is not a section; choose from {', '.join(SECTIONS)}"
        elif SECTIONS[name].needs_mono and options.host == [IL2CPP]:
            yield f"the section {name} runs only on Mono"
    known = [case for workload in warm.ALL.values() for case in workload.cases()]
    known += case_names(play.PAUSES)
    for case in options.case:
        if case not in known:
            yield f"'{case}' is not a case; choose from {', '.join([*warm.ALL, *known])}"
    if options.case and (options.chart or "dialect" in options.sections):
        yield "--case goes with neither --chart nor the section dialect; name the sections to run"
    if (IL2CPP in options.host or options.il2cpp_peer) and not options.il2cpp:
        yield "running on IL2CPP needs --il2cpp FOLDER"
    for part in ("GameAssembly.so", "Data", "Managed/Host.dll") if options.il2cpp else ():
        if not (options.il2cpp / part).exists():
            yield f"{options.il2cpp} has no {part}; make it from //tests/benchmarks:player"
    for file in (options.json, options.chart):
        if file and not file.parent.is_dir():
            yield f"cannot write {file}: {file.parent} is not a folder"
    if options.runs < 1:
        yield "--runs must be at least 1"
    for peers in (options.peer, options.il2cpp_peer):
        if len({*OWN_SUBJECTS, *dict(peers)}) != len(OWN_SUBJECTS) + len(peers):
            yield f"each peer of a host needs a name of its own, and none of {OWN_SUBJECTS}"


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = new_parser()
    options = parser.parse_intermixed_args(words)
    options.host = choose_hosts(options)
    options.sections = choose_sections(options)
    options.case = choose_cases(options)
    for problem in problems(options):
        parser.error(problem)
    return options


def build(sections: list[str]) -> Path:
    targets = sorted({target for name in sections for target in SECTIONS[name].targets})
    command = ["tools/bzl", "build", "--noshow_progress", "--show_result=0", *targets]
    if subprocess.run(command, cwd=CHECKOUT, stdout=sys.stderr, check=False).returncode != 0:
        raise BenchError("the build failed")
    return CHECKOUT / "bazel-bin"


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def write_json(file: Path, machine: str, runs: int, reports: dict[str, Report]) -> None:
    document = {
        "machine": machine,
        "runs": runs,
        "sections": {name: report.figures for name, report in reports.items()},
        "targets": [
            asdict(target) | {"verdict": target.verdict}
            for report in reports.values()
            for target in report.targets
        ],
    }
    file.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def main() -> int:
    options = parse_arguments(sys.argv[1:])
    built = options.built or build(options.sections)
    machine = describe_machine()
    print(f"Measured on {machine}, with a load average of {os.getloadavg()[0]:.1f}.\n", flush=True)

    reports: dict[str, Report] = {}
    with tempfile.TemporaryDirectory(prefix="zmeta-bench-") as scratch:
        bench = Bench(
            built=built.absolute(),
            scratch=Path(scratch),
            hosts=options.host,
            il2cpp=options.il2cpp,
            peers={
                host: dict(options.il2cpp_peer if host == IL2CPP else options.peer)
                for host in HOSTS
            },
            runs=options.runs,
            cases=options.case,
            profiles=options.profiles,
        )
        for name in options.sections:
            reports[name] = SECTIONS[name].measure(bench)
            for table in reports[name].tables:
                print(table.markdown(), flush=True)

    if targets := [target for report in reports.values() for target in report.targets]:
        print(targets_table(targets).markdown(), flush=True)
    if options.json:
        write_json(options.json, machine, options.runs, reports)
    if options.chart:
        host = bench.hosts[0]
        calls, frame, start = (reports[name].figures[host] for name in HEADLINE)
        svg = chart.draw(calls, frame, start["totals"], host, machine)
        options.chart.write_text(svg, encoding="utf-8")
    failures = [failure for report in reports.values() for failure in report.failures]
    for failure in failures:
        print(f"tools/bench: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchError, OSError) as error:
        sys.exit(f"tools/bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
