"""What a section found, and its Markdown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Cell = str | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def markdown(self) -> str:
        cells = [list(self.columns), *([show(cell) for cell in row] for row in self.rows)]
        widths = [max(4, *map(len, column)) for column in zip(*cells)]
        is_text = [any(isinstance(cell, str) for cell in column) for column in zip(*self.rows)]
        cells.insert(1, ["-" * (n - 1) + ("-" if text else ":") for n, text in zip(widths, is_text)])
        lines = [
            " | ".join(c.ljust(n) if text else c.rjust(n) for c, n, text in zip(row, widths, is_text))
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
