"""axe-core's rules for WCAG 2.2 A and AA, but for contrast, which is judged from pixels."""

from collections.abc import Iterator, Sequence
from typing import Any

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Cell


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    by_rule: dict[str, list[tuple[Cell, dict[str, Any]]]] = {}
    for seen in observations:
        for violation in seen.measured["axe"]:
            by_rule.setdefault(violation["id"], []).append((seen.scene.cell, violation))
    for name, found in by_rule.items():
        worst = max((violation for _, violation in found), key=lambda violation: violation["elements"])
        yield Fault(
            f"{worst['help']} ({name})",
            data={"axe": name} | {key: worst[key] for key in ("impact", "detail", "url", "elements")},
            selector=worst["selector"],
            cause=name,
            advice=f"{worst['detail'].rstrip('.') or worst['help']}. See how to mend it at {worst['url']}",
            where=tuple(cell for cell, _ in found),
        )


RULE = Rule(
    "a11y",
    judge_cells=judge,
    needs=("axe",),
    after_presses=True,
    advice="Give the element the name, role or structure that assistive technology needs.",
)
