"""A card's text, pictures and other content that holds no further elements."""

import re
from collections.abc import Callable
from typing import Any

from designer.infer.cards.expressions import Value
from designer.infer.cards.reading import Element, Node

TONES = {"accent": "accent", "good": "success", "warning": "warning", "attention": "danger"}
ALIGNMENTS = {"center": "center", "right": "end"}
_SIZES = {"small": "sm", "medium": "lg", "large": "xl", "extralarge": "xxl"}
_PICTURE_WIDTHS = {"small": 40, "medium": 80, "large": 160}
_MARKDOWN = re.compile(r"\*\*.+\*\*|(^|\s)([_*])\S.*\2|\[.*\]\(|^\s*([-*]|\d+\.) ", re.MULTILINE)


def pixels(given: Any) -> int | None:
    found = re.fullmatch(r"(\d+)(\.\d+)?px", str(given).strip())
    return min(int(found[1]), 2560) or None if found else None


def text_node(element: Element, key: str = "text") -> Node:
    """Markdown only where the card or its sample data has some, since it adds to the app's size."""
    given = element.get(key)
    written = "" if given is None else str(given).removesuffix("\\n")
    parts = element.parts(written) if "${" in written else [written]
    samples = [
        one for part in parts if isinstance(part, Value) for one in part.samples if isinstance(one, str)
    ]
    outline = "".join("x" if isinstance(part, Value) else part for part in parts)
    is_markdown = element.kind != "TextRun" and any(map(_MARKDOWN.search, [outline, *samples]))
    return {"type": "markdown" if is_markdown else "text", "text": element.bound(written)}


def _text_block(element: Element) -> Node:
    node = text_node(element)
    lines = element.get("maxLines")
    is_heading = element.word("style") in ("heading", "columnheader")
    return node | {
        "style": "heading" if is_heading and node["type"] == "text" else None,
        "size": element.choice("size", _SIZES),
        "weight": element.choice("weight", {"bolder": "semibold"}),
        "color": element.choice("color", TONES) or ("secondary" if element.get("isSubtle") is True else None),
        "align": element.choice("horizontalAlignment", ALIGNMENTS) if node["type"] == "text" else None,
        "lines": lines if type(lines) is int and lines > 0 else None,
        "strike": element.get("strikethrough") is True or None if node["type"] == "text" else None,
    }


def _image(element: Element) -> Node:
    address = element.value("url")
    element.conversion.pictures += [one for one in address.samples if isinstance(one, str)]
    if not address.samples:
        element.conversion.pictures.append(str(element.get("url")).partition("${")[0])
    width, height = pixels(element.get("width")), pixels(element.get("height"))
    is_person = element.word("style") == "person"
    return {
        "type": "image",
        "src": element.text("url"),
        "alt": element.text("altText", ""),
        "round": is_person or None,
        "ratio": None if is_person else f"{width}:{height}" if width and height else "auto",
        "width": width or _PICTURE_WIDTHS.get(element.word("size")) or height or "fill",
    }


def _media(element: Element) -> Node:
    source = next(element.each("sources", "MediaSource"), element)
    return {
        "type": "media",
        "src": source.text("url", ""),
        "kind": "audio" if source.word("mimeType").startswith("audio") else None,
        "label": element.text("altText"),
        "poster": element.text("poster"),
    }


def _fact_set(element: Element) -> Node:
    given = element.get("facts")
    facts = element.each("facts", "Fact")
    if isinstance(given, str):
        facts = iter([element.child({"$data": given, "title": "${title}", "value": "${value}"}, "Fact")])
    rows = []
    for fact in facts:
        cells = [text_node(fact, "title") | {"color": "secondary"}, text_node(fact, "value")]
        rows.append(fact.placed({"type": "row", "justify": "between", "children": cells}))
    return {"type": "stack", "name": "Facts", "gap": "xs", "children": rows}


CONTENT: dict[str, Callable[[Element], Node]] = {
    "TextBlock": _text_block,
    "TextRun": _text_block,
    "Image": _image,
    "Media": _media,
    "FactSet": _fact_set,
    "CodeBlock": lambda element: {
        "type": "markdown",
        "text": f"~~~~\n{element.text('codeSnippet', '')}\n~~~~",
    },
    "Badge": lambda element: {
        "type": "badge",
        "text": element.text("text", ""),
        "tone": element.choice("style", TONES | {"informative": "info"}),
    },
    "Rating": lambda element: (
        {"type": "rating"}
        | {key: element.text(key, 0 if key == "value" else None) for key in ("value", "max", "count")}
    ),
    "ProgressBar": lambda element: {
        "type": "progress",
        "value": element.text("value", 0),
        "max": element.text("max"),
    },
}
