"""What every section is given: the built programs, the peers, and how often to run them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from .process import BenchError, Command, Finished, run

# Not resolved, so that under a test it stays inside the runfiles.
CHECKOUT = Path(__file__).absolute().parents[2]
WORKLOADS = CHECKOUT / "tests/benchmarks"
CLASS_LIBRARY = Path("/usr/lib/mono/4.5")

# Mono counts as one host for each way of suspending threads, since their costs differ severalfold.
IL2CPP = "il2cpp"
SUSPEND_MODES = ("preemptive", "hybrid")
HOSTS = {IL2CPP: "IL2CPP"} | {mode: f"Mono, {mode}" for mode in SUSPEND_MODES}

# A subject is whatever runs a workload. Every subject but these is a peer.
ZMETA = "zmeta"
FROM_CSHARP = "zmeta, from C#"
XLUA_DIALECT = "zmeta, xLua dialect"
MONO_ALONE = "Mono alone"
OWN_SUBJECTS = (ZMETA, FROM_CSHARP, XLUA_DIALECT, MONO_ALONE)

# What Bazel must build for Bench.zmeta and for Bench.player.
ZMETA_TARGETS = ["//tests/benchmarks:hosts"]
PLAYER_TARGETS = [*ZMETA_TARGETS, "//runtime/player:zmeta-player"]

# The `repeat` of Bench.best for processes so short that one disturbance spoils them.
SHORT = 3

Key = TypeVar("Key")
Sample = dict[str, float]


@dataclass(frozen=True)
class Bench:
    built: Path
    scratch: Path
    hosts: Sequence[str]
    il2cpp: Path | None
    peers: Mapping[str, Mapping[str, Command]]  # By host, and then by name.
    runs: int
    cases: Sequence[str]  # The cases that were asked for. If it is empty, all of them run.
    profiles: Path | None

    @property
    def suspend_modes(self) -> list[str]:
        return [host for host in self.hosts if host != IL2CPP]

    def output(self, name: str) -> Path:
        """A file that tests/benchmarks/BUILD makes."""
        return self.built / "tests/benchmarks" / name

    def run(self, command: Command, host: str | None = None, **environment: str | Path) -> Finished:
        if host in SUSPEND_MODES:
            environment["MONO_THREADS_SUSPEND"] = host
        return run(self.output("launcher"), command, environment)

    def plan(self, *arguments: str | Path) -> Finished:
        return self.run([self.built / "builder/cli/zmeta", "build", *arguments])

    def zmeta(
        self, host: str, dialect: str = "zlua", plans: Path | None = None, under: Command = ()
    ) -> Command:
        """zmeta as C# creates it. As with a peer's command, a script is to be appended."""
        paths = [f"LD_LIBRARY_PATH={self.built / 'runtime/api'}"]
        program: Command
        if host == IL2CPP and self.il2cpp:
            program = [self.output("il2cpp_main"), self.il2cpp, plans or self._il2cpp_plans]
        else:
            folders = (self.built / "runtime/managed", self.output(""), CLASS_LIBRARY)
            paths.append(f"MONO_PATH={':'.join(map(str, folders))}")
            program = ["mono", self.output("MonoHost.exe"), plans or self.output("plans")]
        return ["env", *paths, *under, *program, dialect]

    def player(self, *options: str | Path, plans: Path | None = None) -> Command:
        """zmeta-player on Mono, which can time each phase. By default it sees Bench.dll."""
        program = self.built / "runtime/player/zmeta-player"
        if plans is None:
            return [program, "--plans", self.output("plans"), "-r", self.output(""), *options]
        return [program, "--plans", plans, *options]

    def best(self, jobs: Mapping[Key, Callable[[], Sample]], repeat: int = 1) -> dict[Key, Sample]:
        """Runs the jobs in turn, `runs` * `repeat` times over, and keeps each figure's least."""
        best: dict[Key, Sample] = {key: {} for key in jobs}
        for _ in range(self.runs * repeat):
            for key, job in jobs.items():
                for name, value in job().items():
                    best[key][name] = min(value, best[key].get(name, value))
        return best

    @cached_property
    def _il2cpp_plans(self) -> Path:
        """They are made as in Unity: from whole assemblies, given what the linker left of them."""
        assert self.il2cpp is not None
        plans = self.scratch / IL2CPP
        game = [self.output(f"{name}.dll") for name in ("Bench", "Cold", "Frame", "Play")]
        library = self.built / "runtime/managed/ZLua.dll"
        self.plan(*game, library, "--stripped", self.il2cpp / "Managed", "-o", plans)
        return plans


def case_names(script: Path) -> list[str]:
    """A workload lists its cases one to a line, each as a table that starts with its name."""
    return re.findall(r'^  \{ "(\w+)",', script.read_text("utf-8"), re.MULTILINE)


def best_peer(costs: Mapping[str, float]) -> str | None:
    """The peer whose cost is least, if any of these subjects is a peer."""
    peers = [name for name in costs if name not in OWN_SUBJECTS]
    return min(peers, key=costs.__getitem__) if peers else None


def class_library_assemblies() -> list[Path]:
    assemblies = sorted(CLASS_LIBRARY.glob("*.dll"))
    if not assemblies:
        raise BenchError(f"{CLASS_LIBRARY} holds no assemblies; run tools/setup")
    return assemblies
