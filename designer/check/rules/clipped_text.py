"""Text that is cut off, with no ellipsis and no way to scroll to it."""

from collections.abc import Iterator, Sequence

from designer.check.analysis.sweep import layout_causes
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    for cause in layout_causes(observations, "clipped-text"):
        text = " ".join(cause.first["text"].split())
        text = text if len(text) <= 50 else f"{text[:50]}…"
        yield cause.as_fault(f'{cause.kind} cuts off text at {cause.span}: "{text}"', "warning", text=text)


RULE = Rule(
    "clipped-text",
    judge_cells=judge,
    needs=("layout",),
    after_presses=True,
    advice="Let the text wrap, use min-height in place of height, or end it with an ellipsis.",
)
