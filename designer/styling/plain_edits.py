"""Changes a declaration in somebody's own HTML or CSS, and no other character."""

import html
import re
from pathlib import Path

from designer.base.errors import DesignerError
from designer.styling.css_text import components
from designer.styling.element import Value
from designer.styling.sources import DeclarationSpan
from designer.theme.colour import Colour, parse_colour

_LENGTH = re.compile(r"(-?[\d.]+)([a-z%]*)")
# A page's <title> often repeats its heading, and is not on the page.
_BETWEEN_TAGS = re.compile(r"(?<=>)(?<!<title>)[^<>]+(?=<)", re.IGNORECASE)
# Of one to four sides, those that each property means.
_SIDES = {"padding-block": (0, 2), "padding-inline": (1, 3), "margin-top": (0,)}


def colour_in(text: str) -> Colour | None:
    try:
        return parse_colour(text)
    except ValueError:
        return None


def _spelt(value: Value, old: str, unit: str) -> str:
    if isinstance(value, Colour):
        return value.hex_with_alpha
    if old.endswith("rem"):
        return f"{value / 16:g}rem"
    return f"{value:g}{unit}"


def _is_part(name: str, part: str, value: Value, variable: str | None) -> bool:
    if variable and re.match(rf"var\(\s*{re.escape(variable)}\s*[,)]", part):
        return True
    if isinstance(value, Colour):
        return colour_in(part) is not None
    length = _LENGTH.fullmatch(part)
    if name == "font-weight":
        return part in ("bold", "bolder", "lighter") or bool(
            length and not length[2] and float(length[1]) >= 100
        )
    return bool(length and (length[2] or part == "0"))


def set_in_place(
    source: DeclarationSpan, name: str, value: Value, variable: str | None = None
) -> dict[Path, str]:
    """`name` is the property that is meant, which the declaration may set among others."""
    text, unit = source.text, "" if name == "font-weight" else "px"
    spans = components(text, source.start, source.end)
    parts = [text[start:end] for start, end in spans]
    if source.name in ("padding", "margin") and parts:
        sides = [*parts, *(parts[1 if len(parts) > 1 and at == 3 else 0] for at in range(len(parts), 4))][:4]
        for side in _SIDES[name]:
            sides[side] = _spelt(value, sides[side], unit)
        while len(sides) > len(parts) and sides[-1] == sides[max(len(sides) - 3, 0)]:
            sides.pop()
        start, end, new = source.start, source.end, " ".join(sides)
    elif len(spans) == 1 and source.name != "background":
        start, end, new = *spans[0], _spelt(value, parts[0], unit)
    else:
        found = [
            span for span, part in zip(spans, parts, strict=True) if _is_part(name, part, value, variable)
        ]
        if not found:
            raise DesignerError(
                f"this {source.name} does not set {name}; add it in the Code tab", source.file, source.line
            )
        start, end = found[0]
        new = _spelt(value, text[start:end], unit)
    return {source.file: text[:start] + new + text[end:]}


def with_text(source: str, before: str, text: str) -> str | None:
    """Rewrites the text between two tags, if the markup has it exactly once."""
    places = [
        (found.start() + len(found[0]) - len(found[0].lstrip()), found.start() + len(found[0].rstrip()))
        for found in _BETWEEN_TAGS.finditer(source)
        if html.unescape(found[0]).split() == before.split()
    ]
    if len(places) != 1:
        return None
    # The markup may lie in a script's string or in a Jinja template, where these would not stay text.
    safe = re.sub(r"[`\\{\n]", lambda found: f"&#{ord(found[0])};", html.escape(text))
    (start, end), *_ = places
    # A tooltip or an accessible name that says the same must go on doing so.
    tag = max(source.rfind("<button", 0, start), 0)
    head = source[tag:start]
    if head.startswith("<button") and "</button" not in head:
        for name in ("title", "aria-label"):
            head = head.replace(f' {name}="{source[start:end]}"', f' {name}="{safe}"', 1)
    return source[:tag] + head + safe + source[end:]
