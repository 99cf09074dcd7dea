"""What a card's actions do, as a layout's actions."""

import re
from collections.abc import Sequence
from typing import Any

from designer.infer.cards.expressions import Value, literal
from designer.infer.cards.inputs import ANSWERS, Answer
from designer.infer.cards.reading import Element, Node

SUBMITS = ("Action.Submit", "Action.Execute")


def steps_of(action: Element) -> list[Node] | None:
    """None for an action that layouts lack. A tool's arguments do not have the inputs yet."""
    if action.kind == "Action.OpenUrl":
        return [{"link": action.text("url", "")}]
    if action.kind == "Action.ToggleVisibility":
        return [_toggle(action, target) for target in targets_of(action.get("targetElements"))]
    if action.kind not in SUBMITS:
        return None
    verb = re.sub(r"[^\w.-]+", "-", str(action.get("verb", "")), flags=re.ASCII).strip("-")
    app = re.sub(r"[^a-z0-9]+", "-", action.conversion.app.lower()).strip("-")
    tool = verb if verb and "${" not in action.word("verb") else f"submit-{app or 'card'}"
    action.conversion.tools.append(tool)
    data = action.text("data", {})
    arguments = data if isinstance(data, dict) else {"data": data}
    # Several buttons may share the tool, so it must be told which was pressed.
    if tool != verb and (name := action.text("verb") or action.text("id")):
        arguments = {"action": name} | arguments
    return [{"tool": tool, "args": arguments}]


def add_answers(step: Node, answers: Sequence[Answer]) -> None:
    sent = {answer.name: answer.value for answer in answers if answer.name}
    if any(answer.name is None for answer in answers):
        sent["inputs"] = f"{{{{ {ANSWERS} }}}}"
    step["args"] |= sent


def targets_of(given: Any) -> list[dict[str, Any]]:
    targets = given if isinstance(given, list) else []
    return [target if isinstance(target, dict) else {"elementId": target} for target in targets]


def _visible(element: Element, name: Any) -> str:
    element.conversion.state["visible"] = {}
    return f"visible[{element.value_of(name).source}]"


def _toggle(action: Element, target: dict[str, Any]) -> Node:
    name = target.get("elementId")
    place, starts_hidden = _visible(action, name), action.conversion.toggled.get(str(name))
    flipped = f"{{{{ not (state.{place} | default({literal(not starts_hidden)})) }}}}"
    return {
        "set": place,
        "to": flipped if target.get("isVisible") is None else action.bound(target["isVisible"]),
    }


def visibility_of(element: Element) -> list[Value]:
    """The conditions under which an element is not hidden."""
    start = element.value_of(element.get("isVisible", True))
    if str(name := element.get("id")) in element.conversion.toggled:
        return [Value(f"state.{_visible(element, name)} | default({start.source})", is_compound=True)]
    return [] if start.source == "true" else [start]
