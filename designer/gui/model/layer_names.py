"""What a node is called on the canvas and in Layers, and what is said beside its name."""

import re
from dataclasses import dataclass

from designer.layout.edits.tree import Node, component_of, title_of

_BINDING = re.compile(r"(\{\{.*?\}\})", re.DOTALL)
_PATH = re.compile(r"[^\W\d]\w*(?:\.\w+)+")
_MAX_NAME = 32
# The properties that say most about a node, the most telling first.
_TELLING = ("text", "label", "value", "src", "rows", "block")


@dataclass(frozen=True)
class Note:
    # The name of an icon, or nothing for a value from the data.
    icon: str
    text: str
    tip: str


def _path_in(expression: object) -> str:
    found = _PATH.search(str(expression))
    return found[0] if found else str(expression).strip("{} ").partition("|")[0].strip()


def _last_key(expression: object) -> str:
    return _path_in(expression).rpartition(".")[2]


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).strip().capitalize()


def name_of(node: Node) -> str:
    if name := node.get("name"):
        return str(name)
    told = next((value for key in _TELLING if isinstance(value := node.get(key), str) and value), "")
    if bound := _BINDING.search(told):
        lead = told[: bound.start()].strip()
        told = lead if node.get("type") == "button" and lead else _spaced(_last_key(bound[0]))
    elif not any(key in node for key in ("text", "label", "block")):
        told = ""
    words = " ".join(told.split())
    return (words if len(words) <= _MAX_NAME else f"{words[: _MAX_NAME - 1]}…") or title_of(node)


def notes_of(node: Node) -> list[Note]:
    """Whether it repeats, is conditional, acts or is bound."""
    notes = []
    if isinstance(repeat := node.get("repeat"), dict):
        notes.append(Note("refresh", _last_key(repeat.get("in")), f"Repeats for each of {repeat.get('in')}"))
    told = (value for key in _TELLING if isinstance(value := node.get(key), str))
    shown = next((_path_in(bound[0]) for value in told if (bound := _BINDING.search(value))), "")
    # That a value is left out where it is missing says less than which value it is.
    guarded = node.get("when") in (shown, f"{shown} is not none")
    if "when" in node and not guarded:
        lead = "if not" if str(node["when"]).startswith("not ") else "if"
        notes.append(Note("eye", f"{lead} {_last_key(node['when'])}", f"Shown when {node['when']}"))
    component = component_of(node)
    for event in component.events if component else ():
        if isinstance(steps := node.get(event), list) and steps and isinstance(steps[-1], dict):
            verb = next(iter(steps[-1]), "")
            notes.append(Note("bolt", verb, f"Runs an action: {verb} {steps[-1].get(verb)}"))
    if shown:
        guard = [Note("eye", "", "Hidden where it has no value")] if guarded else []
        notes += [Note("", shown, f"Shows {shown}"), *guard]
    return notes


def pieces_of(text: str) -> list[dict[str, str]]:
    """Fixed words, and for each `{{ }}` a short name with its `source`."""
    return [
        {"text": _last_key(piece), "source": piece} if index % 2 else {"text": piece}
        for index, piece in enumerate(_BINDING.split(text))
        if piece
    ]
