"""What every section is given: the built programs, the peers, and how often to run them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .process import BenchError, Command, Finished, run

# Not resolved, so that under a test it stays inside the runfiles.
CHECKOUT = Path(__file__).absolute().parents[2]
WORKLOADS = CHECKOUT / "tests/benchmarks"
CLASS_LIBRARY = Path("/usr/lib/mono/4.5")
SUSPEND_MODES = ("preemptive", "hybrid")
ZMETA = "zmeta"
# The `repeat` of Bench.best for processes so short that one disturbance spoils them.
SHORT = 3

Key = TypeVar("Key")
Sample = dict[str, float]


@dataclass(frozen=True)
class Bench:
    built: Path
    scratch: Path
    peers: Mapping[str, Command]
    il2cpp: Path | None
    suspend_modes: list[str]
    runs: int
    profiles: Path | None

    def output(self, name: str) -> Path:
        """A file that tests/benchmarks/BUILD makes."""
        return self.built / "tests/benchmarks" / name

    def run(self, command: Command, **environment: str | Path) -> Finished:
        return run(self.output("launcher"), command, environment)

    def plan(self, *arguments: str | Path) -> Finished:
        return self.run([self.built / "builder/cli/zmeta", "build", *arguments])

    def player(self, *options: str | Path, plans: Path | None = None) -> Command:
        """The player, to which a script can be appended. By default it sees Bench.dll."""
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


def class_library_assemblies() -> list[Path]:
    assemblies = sorted(CLASS_LIBRARY.glob("*.dll"))
    if not assemblies:
        raise BenchError(f"{CLASS_LIBRARY} holds no assemblies; run tools/setup")
    return assemblies
