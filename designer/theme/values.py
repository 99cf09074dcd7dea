"""Turns one design-token value, with its references already followed, into CSS."""

import re
import sys
from collections.abc import Sequence
from typing import Any

from designer.theme.colour import Colour, parse_colour

_GENERIC_FONT = re.compile(r"-?[A-Za-z][\w-]*")
_GENERIC_FAMILIES = {"sans-serif", "serif", "monospace", "system-ui"}
_LENGTH = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+))\s*(px|rem|em|dp|sp|pt)?")
_PLAIN_CSS = re.compile(r"[\w\s#%(),./*+-]+")
# CSS writes these spaces as functions of their own, and the rest inside color().
_COLOUR_FUNCTIONS = {
    "hsl": "hsl({} {}% {}%)",
    "hwb": "hwb({} {}% {}%)",
    **{space: space + "({} {} {})" for space in ("lab", "lch", "oklab", "oklch")},
}


def _number(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float) or abs(value) > sys.float_info.max:
        raise ValueError(f"{value!r} is not a number")
    return f"{value:g}"


def to_colour(value: Any) -> Colour:
    """The hex wins over the components, because it is what people edit."""
    if not isinstance(value, dict):
        value = {"hex": value}
    if "hex" in value:
        text = str(value["hex"])
    else:
        space, components = str(value.get("colorSpace")), value.get("components")
        if not isinstance(components, list) or len(components) != 3:
            raise ValueError("a colour needs a hex, or a colorSpace and three components")
        numbers = ("0" if component == "none" else _number(component) for component in components)
        text = _COLOUR_FUNCTIONS.get(space, f"color({space} {{}} {{}} {{}})").format(*numbers)
    try:
        colour = parse_colour(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a colour") from None
    if "alpha" not in value:
        return colour
    if not 0 <= float(_number(value["alpha"])) <= 1:
        raise ValueError("alpha runs from 0 to 1")
    return colour.with_alpha(value["alpha"])


def _font(name: Any) -> str:
    if not isinstance(name, str) or re.search(r"""[\\"<\n]""", name):
        raise ValueError(f"{name!r} is not a font's name")
    return name if _GENERIC_FONT.fullmatch(name) else f'"{name}"'


def _shadow(layer: Any) -> str:
    if not isinstance(layer, dict):
        raise ValueError("a shadow needs a color, offsetX, offsetY, blur and spread")
    lengths = [_scalar(layer.get(key, 0)) for key in ("offsetX", "offsetY", "blur", "spread")]
    return " ".join(["inset"] * bool(layer.get("inset")) + lengths + [to_colour(layer.get("color")).css])


def _scalar(value: Any) -> str:
    if isinstance(value, dict) and value.keys() >= {"value", "unit"}:
        return _scalar(_number(value["value"]) + str(value["unit"]))
    if isinstance(value, str):
        return plain_css(value)
    return _number(value)


def plain_css(text: str) -> str:
    """Refuses what could end the declaration or the style element that it is put in."""
    if not _PLAIN_CSS.fullmatch(text) or text.count("(") != text.count(")") or "/*" in text:
        raise ValueError(f"{text!r} cannot be a CSS value")
    return text


def colour_value(colour: Colour) -> dict[str, Any]:
    """A colour as a token file holds it."""
    components = [round(channel / 255, 4) for channel in colour.rounded().channels]
    alpha = {} if colour.alpha == 1 else {"alpha": round(colour.alpha, 4)}
    return {"colorSpace": "srgb", "components": components, **alpha, "hex": colour.hex}


def dimension_value(number: float, unit: str = "px") -> dict[str, Any]:
    return {"value": int(number) if number == int(number) else round(number, 4), "unit": unit}


def to_pixels(css: str) -> float | None:
    """A length in px, rem or em, or a bare number, at the usual 16 px to the rem."""
    found = _LENGTH.fullmatch(css.strip())
    return float(found[1]) * (16 if found[2] in ("rem", "em") else 1) if found else None


def font_names(css: str) -> list[str]:
    return [name for part in css.split(",") if (name := part.strip().strip("\"'"))]


def to_css(kind: str | None, value: Any) -> str:
    """Raises ValueError, in words for the user, for a value that does not fit its type."""
    items = value if isinstance(value, list) else [value]
    match kind:
        case "color":
            return to_colour(value).css
        case "fontFamily":
            return ",".join(map(_font, items))
        case "shadow":
            return ",".join(map(_shadow, items))
        case "cubicBezier":
            return f"cubic-bezier({','.join(map(_number, items))})"
    if isinstance(value, list) or (isinstance(value, dict) and "unit" not in value):
        raise ValueError(f"a value of $type {kind!r} cannot be one CSS variable")
    return _scalar(value)


def with_fallbacks(fonts: Sequence[str], fallbacks: Sequence[str]) -> list[str]:
    """An app loads no font, so a stack must end in some that every device has."""
    return list(fonts if _GENERIC_FAMILIES & {*fonts} else dict.fromkeys([*fonts, *fallbacks]))
