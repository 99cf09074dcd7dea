"""A page that scrolls sideways."""

from collections.abc import Iterator, Sequence

from designer.check.analysis.sweep import layout_causes
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    for cause in layout_causes(observations, "overflow"):
        message = f"{cause.kind} makes the page scroll sideways at {cause.span}, by up to {cause.by} px"
        yield cause.as_fault(message, "error", overflow=cause.by)


RULE = Rule(
    "overflow",
    judge_cells=judge,
    needs=("layout",),
    after_presses=True,
    advice="Replace a fixed width with max-width, let rows and long words wrap, or put a wide table in a "
    "box that scrolls sideways.",
)
