"""What a section found, and its Markdown."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .bench import ZMETA, best_peer

Cell = str | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def markdown(self) -> str:
        cells = [list(self.columns), *([show(cell) for cell in row] for row in self.rows)]
        widths = [max(4, *map(len, column)) for column in zip(*cells, strict=True)]
        is_text = [any(isinstance(cell, str) for cell in column) for column in zip(*self.rows, strict=True)]
        styles = list(zip(widths, is_text, strict=True))
        cells.insert(1, ["-" * (n - 1) + ("-" if text else ":") for n, text in styles])
        lines = [
            " | ".join(
                cell.ljust(n) if text else cell.rjust(n)
                for cell, (n, text) in zip(row, styles, strict=True)
            )
            for row in cells
        ]
        return f"### {self.title}\n\n" + "".join(f"| {line} |\n" for line in lines)


@dataclass(frozen=True)
class Target:
    name: str
    measured: float | None  # None if this run lacks what it takes, such as a peer.
    bound: Literal["at least", "at most"]
    limit: float

    @property
    def verdict(self) -> str:
        if self.measured is None:
            return "not measured"
        if self.bound == "at least":
            return "met" if self.measured >= self.limit else "missed"
        return "met" if self.measured <= self.limit else "missed"


@dataclass
class Report:
    figures: dict[str, Any] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    # What makes the run fail. A missed target of time does not, since machines differ.
    failures: list[str] = field(default_factory=list)


def lead(what: str, costs: Mapping[str, float], limit: float, ours: str = ZMETA) -> Target:
    """The target that `ours` be at least `limit` times as fast as the fastest peer."""
    peer = best_peer(costs)
    ratio = None if peer is None else costs[peer] / costs[ours]
    return Target(f"{what}, times as fast as {peer or 'a peer'}", ratio, "at least", limit)


def targets_table(targets: Sequence[Target]) -> Table:
    rows = [[t.name, t.measured, f"{t.bound} {t.limit:g}", t.verdict] for t in targets]
    return Table("Targets", ["", "Measured", "Target", "Verdict"], rows)


def show(cell: Cell) -> str:
    """Three significant digits, but never fewer than the whole part has."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    if cell == 0 or float(cell).is_integer():
        return f"{cell:,.0f}"
    return f"{cell:,.{max(0, 2 - math.floor(math.log10(abs(cell))))}f}"
