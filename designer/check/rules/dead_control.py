"""A control that changes nothing and sends nothing."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    if control := seen.dead_control:
        name = control["step"]["click"]
        yield Fault(
            f'Pressing "{name}" changes nothing and sends nothing',
            "warning",
            {"name": name},
            control["selector"],
            cause=f"{control['kind']} {name}",
        )


RULE = Rule(
    "dead-control",
    judge_cell=judge,
    after_presses=True,
    advice="Give the control an action, disable it while it has nothing to do, or remove it.",
)
