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
from dataclasses import asdict
from pathlib import Path

from . import builder, calls, chart, cold, dialect, il2cpp, instructions, scale
from .bench import CHECKOUT, SUSPEND_MODES, ZMETA, Bench
from .process import BenchError
from .report import Report, targets_table

# Each has TARGETS, for Bazel to build, and measure(Bench) -> Report.
SECTIONS = {
    "calls": calls,
    "cold": cold,
    "dialect": dialect,
    "il2cpp": il2cpp,
    "builder": builder,
    "scale": scale,
    "instructions": instructions,
}


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    words = shlex.split(command)
    if not name or not words:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=COMMAND")
    return name, words


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; by default all")
    add("--peer", type=peer, action="append", default=[], metavar="NAME=COMMAND",
        help="another binding to run beside zmeta; may be repeated")
    add("--il2cpp", type=Path, metavar="FOLDER", help="holds GameAssembly.so, Data and Managed")
    add("--suspend", choices=SUSPEND_MODES, help="only this one of Mono's suspend modes")
    add("--runs", type=int, default=3, metavar="N",
        help="processes for each figure, and 3N for the short ones (default: 3)")
    add("--json", type=Path, metavar="FILE", help="write every figure and target")
    add("--chart", type=Path, metavar="FILE", help="draw the sections calls and cold as SVG")
    add("--profiles", type=Path, metavar="DIR",
        help="keep the Callgrind profile of each case of the section instructions")
    add("--built", type=Path, metavar="DIR", help="build nothing, and use this bazel-bin")
    options = parser.parse_intermixed_args()

    for section in options.sections:
        if section not in SECTIONS:
            parser.error(f"'{section}' is not a section; choose from {', '.join(SECTIONS)}")
    if "il2cpp" in options.sections and not options.il2cpp:
        parser.error("the section il2cpp needs --il2cpp FOLDER")
    if options.il2cpp:
        for part in ("GameAssembly.so", "Data", "Managed"):
            if not (options.il2cpp / part).exists():
                parser.error(f"--il2cpp: {options.il2cpp} has no {part}")
    options.sections = list(dict.fromkeys(options.sections)) or [
        name for name in SECTIONS if name != "il2cpp" or options.il2cpp
    ]
    if options.chart and not {"calls", "cold"} <= set(options.sections):
        parser.error("--chart needs the sections calls and cold")
    for file in (options.json, options.chart):
        if file and not file.parent.is_dir():
            parser.error(f"cannot write {file}: {file.parent} is not a folder")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if len({ZMETA, cold.MONO_ALONE, *dict(options.peer)}) != len(options.peer) + 2:
        parser.error(f"each peer needs a name of its own, other than {ZMETA} or {cold.MONO_ALONE}")
    return options


def build(sections: list[str]) -> Path:
    targets = sorted({target for name in sections for target in SECTIONS[name].TARGETS})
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
    options = parse_arguments()
    built = options.built or build(options.sections)
    machine = describe_machine()
    print(f"Measured on {machine}, with a load average of {os.getloadavg()[0]:.1f}.\n", flush=True)

    reports: dict[str, Report] = {}
    with tempfile.TemporaryDirectory(prefix="zmeta-bench-") as scratch:
        bench = Bench(
            built=built.absolute(),
            scratch=Path(scratch),
            peers=dict(options.peer),
            il2cpp=options.il2cpp,
            suspend_modes=[options.suspend] if options.suspend else list(SUSPEND_MODES),
            runs=options.runs,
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
        mode = bench.suspend_modes[0]
        warm, totals = reports["calls"].figures[mode], reports["cold"].figures[mode]["totals"]
        options.chart.write_text(chart.draw(warm, totals, mode, machine), encoding="utf-8")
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
