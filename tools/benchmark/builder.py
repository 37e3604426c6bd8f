"""Planning Mono's class library, beside merely listing it by reflection."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from .bench import Bench, Sample, class_library_assemblies
from .report import Report, Table, Target

TARGETS = ["//builder/cli:zmeta", "//tests/benchmarks:launcher", "//tests/benchmarks:list_members"]

ROWS = {
    "reflection": "List the members by reflection",
    "build": "Build",
    "rebuild": "Rebuild with no change",
}


def megabytes(files: Iterable[Path]) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def build_afresh(bench: Bench, assemblies: list[Path], plans: Path) -> Sample:
    if plans.exists():
        shutil.rmtree(plans)
    return bench.plan(*assemblies, "-o", plans).usage | {"plans_mb": megabytes(plans.iterdir())}


def measure(bench: Bench) -> Report:
    assemblies, plans = class_library_assemblies(), bench.scratch / "class-library"

    def reflect() -> Sample:
        finished = bench.run(["mono", bench.output("ListMembers.exe"), *assemblies])
        return finished.figures("types", "members") | finished.usage

    best = bench.best({
        "reflection": reflect,
        "build": lambda: build_afresh(bench, assemblies, plans),
        "rebuild": lambda: bench.plan(*assemblies, "-o", plans).usage,
    })
    listing, build, rebuild = (best[name]["process_ms"] for name in ROWS)
    size = megabytes(assemblies)
    title = (
        f"Planning {len(assemblies)} assemblies of {size:.0f} MB, "
        f"with {best['reflection']['types']:,.0f} public types"
    )
    rows = [
        [label, *map(best[name].get, ("process_ms", "resident_mib", "plans_mb"))]
        for name, label in ROWS.items()
    ]
    share = 100 * best["build"]["plans_mb"] / size
    return Report(
        figures=best | {"assemblies": {"count": len(assemblies), "mb": size}},
        tables=[Table(title, ["", "ms", "Peak MiB", "Plans, MB"], rows)],
        targets=[
            Target("Builder: a build, times listing by reflection", build / listing, "at most", 0.5),
            Target("Builder: a rebuild with no change, in builds", rebuild / build, "at most", 0.1),
            Target("Builder: plans, % of the assemblies' size", share, "at most", 40),
        ],
    )
