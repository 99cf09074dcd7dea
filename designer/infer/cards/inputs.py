"""A card's inputs, as controls that keep their values in state."""

from dataclasses import dataclass

from designer.infer.cards.expressions import Value, literal
from designer.infer.cards.reading import Element, Node, tidy
from designer.infer.words import humanise

_KINDS = {"Input.Number": "number", "Input.Date": "date", "Input.Time": "time"}
INPUT_TYPES = ("Input.Text", "Input.Toggle", "Input.ChoiceSet", "Input.Rating", *_KINDS)
ANSWERS = Value("state.answers")


@dataclass(frozen=True)
class Answer:
    # None where the id comes from the data, and so differs between copies.
    name: str | None
    # As it is sent.
    value: str


def input_node(element: Element) -> tuple[Node, Answer]:
    element.conversion.state["answers"] = {}
    name = str(element.get("id") or "input")
    is_fixed = "${" not in name
    place = ANSWERS.member(name).source if is_fixed else f"{ANSWERS}[{element.value('id').source}]"
    label = element.text("label")
    node: Node = {
        "label": label or element.text("placeholder") or (humanise(name) if is_fixed else "Answer"),
        "hide_label": None if label else True,
        "bind": place.removeprefix("state."),
        "required": element.text("isRequired") or None,
    }
    sent = place
    if element.kind == "Input.Toggle":
        on, off = (
            element.value_of(element.get(*pair)) for pair in (("valueOn", "true"), ("valueOff", "false"))
        )
        title = element.text("title")
        node |= {"type": "toggle", "style": "checkbox", "hide_label": None, "label": title or node["label"]}
        node["value"] = f"{{{{ {element.value('value')} == {on} }}}}" if "value" in element.written else None
        sent = f"{on} if {place} else {off}"
        if title and label:
            node = {"type": "stack", "gap": "xs", "children": [{"type": "text", "text": label}, tidy(node)]}
    elif element.kind == "Input.ChoiceSet":
        node |= _choices(element)
        sent = f"{place} | join(',')" if node["multiple"] else place
    elif element.kind == "Input.Rating":
        most = element.text("max", 5)
        node |= {"type": "slider", "min": 0, "max": most, "value": element.text("value"), "required": None}
    else:
        node |= _box(element)
    return node, Answer(name if is_fixed else None, f"{{{{ {sent} }}}}")


def _box(element: Element) -> Node:
    style = element.word("style")
    if style == "password":
        element.leave_out("Input.Text's password style, so what is typed shows")
    kind = "multiline" if element.get("isMultiline") else style if style in ("email", "tel", "url") else None
    least, most = (element.text(key) for key in ("min", "max"))
    # A card's pattern may match anywhere in the text, and a browser's must match all of it.
    pattern = element.text("regex")
    return {
        "type": "input",
        "kind": _KINDS.get(element.kind, kind),
        "placeholder": element.text("placeholder"),
        "value": element.text("value"),
        "min": None if least is None else str(least),
        "max": None if most is None else str(most),
        "maxlength": element.text("maxLength") or None,
        "pattern": f".*(?:{pattern}).*" if pattern else None,
    }


def _choices(element: Element) -> Node:
    multiple = element.get("isMultiSelect") is True
    first = element.text("value") or None
    if multiple and first:
        first = f"{{{{ {element.value('value')} | split(',') }}}}"
    node = {
        "type": "choice",
        "style": "radio" if element.word("style") == "expanded" else None,
        "multiple": multiple or None,
        "placeholder": element.text("placeholder"),
        "value": first,
    }
    if isinstance(element.get("choices"), str):
        return node | {"options": element.text("choices"), "option_label": "{{ option.title }}"}
    choices = list(element.each("choices", "Choice"))
    if not any(choice.repeat or choice.condition for choice in choices):
        return node | {
            "options": [{"label": one.text("title"), "value": one.text("value")} for one in choices]
        }
    return node | {"options": f"{{{{ {' + '.join(map(_options, choices))} }}}}"}


def _options(choice: Element) -> str:
    """An expression for the options that one choice gives."""
    if choice.repeat:
        choice = choice.as_item()
    option = f"{{'label': {choice.value('title')}, 'value': {choice.value('value')} }}"
    if not choice.repeat:
        return f"([{option}] if {choice.condition} else [])" if choice.condition else f"[{option}]"
    kept = f" | where({literal(choice.condition.source)})" if choice.condition else ""
    return f"(({choice.repeat['in']}){kept} | each({literal(option)}))"
