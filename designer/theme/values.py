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
_RGB_SPACES = ("srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020")
_WEIGHT_NAMES = (
    "thin hairline, extralight ultralight, light, regular book, medium, semibold demibold, , "
    "extrabold ultrabold, black heavy"
)
# CSS knows `normal` and `bold` itself.
_WEIGHTS = {name: at * 100 for at, names in enumerate(_WEIGHT_NAMES.split(","), 1) for name in names.split()}
_WEIGHTS |= {"extrablack": 950, "ultrablack": 950}


class ComponentRangeError(ValueError):
    pass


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
        numbers = ["0" if component == "none" else _number(component) for component in components]
        # A little over 1 is a colour outside the gamut.
        if space in _RGB_SPACES and max(map(float, numbers)) >= 2:
            raise ComponentRangeError(f"components of {space} run from 0 to 1, and not to 255")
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


def _weight(value: Any) -> str:
    return _scalar(_WEIGHTS.get(re.sub(r"[-_ ]", "", str(value).lower()), value))


def _length(value: Any) -> str:
    css = _scalar(value)
    return f"{css}px" if re.fullmatch(r"[\d.]+", css) else css


def _stroke(style: Any) -> str:
    """CSS cannot draw a pattern of dashes."""
    return "dashed" if isinstance(style, dict) else _scalar(style)


def _stop(stop: Any) -> str:
    if not isinstance(stop, dict):
        raise ValueError("a gradient's stop needs a color and a position")
    position = min(max(float(_number(stop.get("position"))), 0), 1)
    return f"{to_colour(stop.get('color')).css} {position * 100:g}%"


def _composite(kind: str | None, parts: dict[str, Any]) -> str | None:
    """The value of the CSS shorthand: `font`, `border` or `transition`."""
    match kind:
        case "typography":
            size, height = _length(parts.get("fontSize", "1em")), _scalar(parts.get("lineHeight", "normal"))
            family = parts.get("fontFamily", "sans-serif")
            fonts = to_css("fontFamily", font_names(family) if isinstance(family, str) else family)
            return f"{_weight(parts.get('fontWeight', 400))} {size}/{height} {fonts}"
        case "border":
            width, style = _length(parts.get("width", 1)), _stroke(parts.get("style", "solid"))
            return f"{width} {style} {to_colour(parts.get('color')).css}"
        case "transition":
            curve = parts.get("timingFunction", "ease")
            timing = to_css("cubicBezier" if isinstance(curve, list) else None, curve)
            return f"{_scalar(parts.get('duration', '0s'))} {timing} {_scalar(parts.get('delay', '0s'))}"
        case "strokeStyle":
            return _stroke(parts)
    return None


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
        case "fontWeight":
            return _weight(value)
        case "gradient" if isinstance(value, list):
            return f"linear-gradient({','.join(map(_stop, items))})"
    if isinstance(value, dict) and (css := _composite(kind, value)):
        return css
    if isinstance(value, list) or (isinstance(value, dict) and "unit" not in value):
        raise ValueError(f"a value of $type {kind!r} cannot be one CSS variable")
    return _scalar(value)


def with_fallbacks(fonts: Sequence[str], fallbacks: Sequence[str]) -> list[str]:
    """An app may not embed its font, so a stack must end in some that every device has."""
    return list(fonts if _GENERIC_FAMILIES & {*fonts} else dict.fromkeys([*fonts, *fallbacks]))
