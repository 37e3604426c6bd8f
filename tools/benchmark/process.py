"""Runs a fresh process, and reads the figures that it prints."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

FIGURE = re.compile(r"(\w+) (\d+(?:\.\d+)?)(?: |$)")
PHASE = re.compile(r"^(\w[\w #]*?) +(-?\d+\.\d+) ms", re.MULTILINE)

# Our names for the lines of `zmeta-player --stats`.
PHASES = {
    "host_start_ms": "start the host",
    "environment_ms": "create environment",
    "plan_open_ms": "open plans",
    "first_touch_ms": "bind types",
    "wiring_ms": "wire members",
    "running_ms": "run Lua and C#",
}


class BenchError(Exception):
    """A failure that the user can act on, shown without a traceback."""


@dataclass(frozen=True)
class Finished:
    command: str
    stdout: str
    stderr: str
    usage: dict[str, float]

    def figures(self, *required: str) -> dict[str, float]:
        """The figures of the lines that hold nothing but "name number" pairs."""
        found: dict[str, float] = {}
        for line in self.stdout.splitlines():
            if not FIGURE.sub("", line):
                found |= {name: float(value) for name, value in FIGURE.findall(line)}
        self._require(found, required, self.stdout)
        return found

    def phases(self) -> dict[str, float]:
        found = dict(PHASE.findall(self.stderr))
        self._require(found, list(PHASES.values()), self.stderr)
        return {name: float(found[line]) for name, line in PHASES.items()}

    def _require(self, found: Mapping[str, object], names: Sequence[str], output: str) -> None:
        if missing := [name for name in names if name not in found]:
            raise BenchError(f"{self.command} printed no {', '.join(missing)}:\n{output}")


def run(launcher: Path, command: Command, environment: Mapping[str, str | Path]) -> Finished:
    shown = shlex.join(map(str, command))
    with tempfile.NamedTemporaryFile("r") as usage:
        process = subprocess.run(
            [launcher, usage.name, *command],
            env=os.environ | {name: str(value) for name, value in environment.items()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if process.returncode != 0:
            output = process.stdout + process.stderr
            raise BenchError(f"{shown} ended with status {process.returncode}:\n{output}")
        return Finished(shown, process.stdout, process.stderr, json.load(usage))
