"""Which widths a check sweeps, and how what it finds at them becomes ranges."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from designer.check.context import Context
from designer.check.findings import Fault, Severity
from designer.check.observation import Observation
from designer.host.scene import Cell

NARROWEST, WIDEST = 280, 800


def widths_of_cell(context: Context | None, width: int) -> list[int]:
    """Its own, and those up to the next cell's. The narrowest cell also takes those below it."""
    if context is None or context.widths:
        return [width]
    start = width if width > min(context.cell_widths) else NARROWEST
    end = min([other for other in context.cell_widths if other > width], default=WIDEST + 1)
    return sorted({width, *range(max(start, NARROWEST), min(end, WIDEST + 1))})


def as_ranges(widths: Iterable[int]) -> list[list[int]]:
    runs = groupby(enumerate(sorted(set(widths))), key=lambda pair: pair[1] - pair[0])
    return [[run[0][1], run[-1][1]] for run in (list(pairs) for _, pairs in runs)]


@dataclass
class LayoutCause:
    kind: str
    # What the sweep noted where it first saw it.
    first: dict[str, Any]
    by: int = 0
    widths: set[int] = field(default_factory=set)
    cells: list[Cell] = field(default_factory=list)

    @property
    def span(self) -> str:
        spans = [str(low) if low == high else f"{low}–{high}" for low, high in as_ranges(self.widths)]
        return f"{', '.join(spans[:6])}{', …' * (len(spans) > 6)} px"

    def as_fault(self, message: str, severity: Severity, **data: Any) -> Fault:
        data = {"widths": as_ranges(self.widths), **data}
        return Fault(message, severity, data, self.first["selector"], self.kind, tuple(self.cells))


def layout_causes(observations: Sequence[Observation], rule: str) -> Iterator[LayoutCause]:
    """A fault that lies between two cells' widths is placed at the first width that shows it."""
    causes: dict[str, LayoutCause] = {}
    for seen in observations:
        for fault in seen.measured["layout"]:
            if fault["rule"] == rule:
                cause = causes.setdefault(fault["kind"], LayoutCause(fault["kind"], fault))
                cell, widths = seen.scene.cell, fault["widths"]
                cause.by = max(cause.by, fault["by"])
                cause.widths.update(widths)
                cause.cells.append(cell if cell.width in widths else replace(cell, width=widths[0]))
    yield from causes.values()
