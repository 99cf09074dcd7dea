"""A height that never settles, because the app answers each resize with another height."""

import re
from collections.abc import Iterator
from typing import Any

from designer.check.analysis.source_map import place_of_line
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(context: Context, seen: Observation) -> Iterator[Fault]:
    if not (loop := seen.measured["height"]):
        return
    message = f"The height never settles: each time the host applies it, the app {_habit(loop['steps'])}. "
    data: dict[str, Any] = {"steps": loop["steps"]}
    if rule := loop.get("rule"):
        data["css"] = f"{rule['selector']} {{ {rule['property']}: {rule['value']} }}"
        message += f"The likely cause is {data['css']}, which follows the frame"
        html = seen.scene.app.html
        if found := re.search(rf"(?<![\w-]){rule['property']}\s*:\s*{re.escape(rule['value'])}", html):
            data |= place_of_line(
                seen.scene.app, html.count("\n", 0, found.start()) + 1, context.project.root
            )
    else:
        message += "Report the height of the content, not one worked out from the window's"
    yield Fault(message, data=data, selector=rule["element"] if rule else None, cause="loop")


def _habit(steps: list[int]) -> str:
    if min(steps) < 0 < max(steps):
        return "goes back to another"
    amount = f"{abs(steps[0])} px " if len(set(steps)) == 1 else ""
    return f"asks for {amount}{'more' if steps[0] > 0 else 'less'}"


RULE = Rule(
    "height-loop",
    judge_cell=judge,
    needs=("height",),
    advice="Remove 100vh and other heights that follow the frame, and report the height of the content.",
)
