"""Says a finding in a designer's words. Its own message, with selectors and tokens, is shown when asked for."""

import re
from collections.abc import Sequence

from designer.check.findings import Finding
from designer.check.reporting.reports import describe_place

_BY_CLASS = {"badge": "badge", "card": "card", "chart": "chart", "button": "button", "metric": "metric"}
_BY_TAG = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("input", "textarea", "select"), "field"),
    **dict.fromkeys(("p", "span", "b", "strong", "small"), "text"),
    **dict.fromkeys(("ul", "ol", "dl"), "list"),
    **dict.fromkeys(("img", "svg", "canvas"), "picture"),
    **dict.fromkeys(("label", "dt"), "label"),
    **dict.fromkeys(("td", "dd"), "value"),
    "a": "link",
    "button": "button",
    "table": "table",
    "th": "column heading",
    "tr": "row",
    "li": "list item",
}
_GRAPHICS = {
    "border": "A control’s border",
    "ring": "The focus ring",
    "icon": "An icon",
    "mark": "A chart mark",
}
_MAX_QUOTED = 40


def sentence_for(finding: Finding) -> str:
    data, thing = finding.data, _thing(finding.selector)
    text = str(data.get("text") or "")
    quoted = f"“{text[:_MAX_QUOTED]}{'…' * (len(text) > _MAX_QUOTED)}”"
    match finding.rule:
        case "contrast" | "non-text-contrast" | "palette" if data.get("ratio") and data.get("required"):
            if finding.rule == "palette":
                subject = f"The theme’s {_words(data['token'])} colour is hard to see"
            elif data.get("kind") in _GRAPHICS:
                subject = f"{_GRAPHICS[data['kind']]} is hard to see"
            else:
                subject = f"{f'The {thing} {quoted}' if text else _one(thing)} is hard to read"
            when = {"hover": " under the pointer", "focus": " while it has the focus"}.get(
                data.get("state", ""), ""
            )
            scheme = f" in the {data['scheme']} scheme" if data.get("scheme") else ""
            return f"{subject}{when}{scheme} ({data['ratio']:.2f} : 1, needs {data['required']:g})."
        case "overflow" if data.get("overflow"):
            return f"{_one(thing)} is up to {data['overflow']} px too wide, so the app scrolls sideways."
        case "clipped-text" if text:
            return f"The text {quoted} is cut off."
        case "junk-text" if data.get("junk"):
            return f"{_one(thing)} shows “{data['junk']}”, which is not in the data."
        case "keyboard" if data.get("kind") == "no-focus":
            return f"{_one(thing)} does not show when it has the keyboard’s focus."
        case "keyboard" if data.get("kind") == "unreachable":
            return f"{_one(thing)} can be clicked, but cannot be reached with the keyboard."
        case "binding" if data.get("path"):
            return f"No sample has a value for {data['path']}."
        case "handshake" if finding.cause != "late":
            return "The app does not connect to the host as it should."
    return finding.message


def place_of(group: Sequence[Finding]) -> str:
    return describe_place(group).replace("· fixture ", "· sample ")


def _thing(selector: str | None) -> str:
    tag, *classes = re.split(r"[.#:\[]", (selector or "").rpartition(" ")[2])
    return next((_BY_CLASS[name] for name in classes if name in _BY_CLASS), _BY_TAG.get(tag, "element"))


def _one(thing: str) -> str:
    return f"{'An' if thing[0] in 'aeiou' else 'A'} {thing}"


def _words(token: str) -> str:
    return re.sub(r"\bbg\b", "background", token.lstrip("-")).replace("-", " ")
