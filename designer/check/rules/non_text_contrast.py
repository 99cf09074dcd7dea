"""The border of a field, a focus ring, a lone icon or a chart mark under 3 : 1 (WCAG 1.4.11)."""

from collections.abc import Iterator, Sequence

from designer.check.colours.advice import add_suggestions
from designer.check.colours.causes import PROBE, find_causes
from designer.check.colours.samples import TEXT
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    return find_causes(context, observations, lambda what: what not in TEXT)


RULE = Rule(
    "non-text-contrast",
    judge_cells=judge,
    needs=(PROBE,),
    conclude=add_suggestions,
    after_presses=True,
    advice="Give the border, ring, icon or mark a colour that stands out more. mcp-designer fix mends a "
    "theme's colours.",
)
