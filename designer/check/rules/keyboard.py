"""A control that Tab cannot reach, or that shows no focus."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule

_MESSAGES = {
    "handler": 'Tab cannot reach {}, which acts as a control. Make it a <button>, or add tabindex="0" and a key handler',
    "pointer": "Tab cannot reach {}, which has the pointer of a control. Make it a <button>, or put one in it",
    "tabindex": "Tab cannot reach {}, because its tabindex is negative",
    "hidden-input": "Tab cannot reach the input behind {}. Hide it with opacity, not with display or visibility",
    "no-focus": "{} looks the same when it has the focus. Give it an outline on :focus-visible",
}


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    for found in seen.measured["keyboard"]:
        kind = "no-focus" if found["fault"] == "no-focus" else "unreachable"
        yield Fault(
            _MESSAGES[found["fault"]].format(found["kind"]),
            data={"kind": kind, "elements": found["elements"]},
            selector=found["selector"],
            cause=f"{kind} {found['kind']}",
        )


RULE = Rule("keyboard", judge_cell=judge, needs=("keyboard",))
