"""Rendered text that misses WCAG 1.4.3, or 1.4.6 at AAA."""

from collections.abc import Iterator, Sequence

from designer.check.colours.advice import add_suggestions
from designer.check.colours.causes import PROBE, find_causes
from designer.check.colours.samples import TEXT
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    return find_causes(context, observations, lambda what: what in TEXT)


RULE = Rule(
    "contrast",
    judge_cells=judge,
    needs=(PROBE,),
    conclude=add_suggestions,
    after_presses=True,
    advice="Make the text darker or lighter, or change what is behind it. mcp-designer fix mends a theme's"
    " colours.",
)
