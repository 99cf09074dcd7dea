"""Reads one value, with its references already put in: a colour, a sum or a font stack."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from designer.theme.colour import BLACK, WHITE, Colour, parse_colour
from designer.theme.importing.source import MAX_VALUE_LENGTH, UnusableError, Value, words_of
from designer.theme.values import ComponentRangeError, font_names, to_colour, to_css

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)"
_REST = r"(?:\s*/.+)?"
# Channels with no function round them, as Tailwind and Bootstrap keep them.
_BARE = {
    "hsl": re.compile(rf"{_NUMBER}(?:deg)?[ ,]+{_NUMBER}%[ ,]+{_NUMBER}%{_REST}"),
    "oklch": re.compile(rf"(?:{_NUMBER}%|0?\.\d+|[01]) +0(?:\.\d+)? +{_NUMBER}{_REST}"),
    "rgb": re.compile(rf"\d{{1,3}}[ ,]+\d{{1,3}}[ ,]+\d{{1,3}}{_REST}"),
}
_WITH_ALPHA = re.compile(rf"rgba?\(\s*(#\w+|[a-z]+\([^()]*\))\s*[,/]\s*({_NUMBER})(%?)\s*\)")
_MIX = re.compile(r"color-mix\(\s*in ([\w-]+)[^,]*,(.+)\)")
_PIXELS_IN = {"px": 1, "dp": 1, "sp": 1, "pt": 1, "rem": 16, "em": 16}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "calc": float,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
    "roundTo": lambda number, places=0: round(number, min(max(int(places), 0), 9)),
    "clamp": lambda least, number, most: max(least, min(number, most)),
}
_NOT_FONTS = {
    "size",
    "sizes",
    "weight",
    "weights",
    "style",
    "feature",
    "variation",
    "smoothing",
    "case",
    "color",
}


def literal(name: str, kind: str, raw: Any) -> Value:
    """Raises UnusableError for what is none of the three."""
    words = {*words_of(name), *words_of(kind)}
    is_font = words & {"family", "families", "typeface", "font", "fonts"} and not words & _NOT_FONTS
    if isinstance(raw, dict):
        return _structured(name, raw)
    if isinstance(raw, list) and raw and is_font and all(isinstance(part, str) for part in raw):
        raw = ",".join(raw)
    if isinstance(raw, bool) or not isinstance(raw, str | int | float) or len(str(raw)) > MAX_VALUE_LENGTH:
        raise UnusableError("no role takes their kind of value")
    text = str(raw).strip()
    value: Value | None = number_in(text)
    if value is None and (kind == "color" or not words & {"spacing", "space", "radius", "padding"}):
        value = colour_in(text)
    if value is None and is_font:
        value = fonts_in(text)
    if value is None:
        raise UnusableError(
            "they are not valid colours" if kind == "color" else "no role takes their kind of value"
        )
    return value


def _structured(name: str, raw: Mapping[str, Any]) -> Value:
    if "unit" in raw:
        return literal(name, "", f"{raw.get('value')}{raw['unit']}")
    if not raw.keys() & {"hex", "components", "channels"}:
        raise UnusableError("no role takes their kind of value")
    try:
        return to_colour({"components": raw.get("channels"), **raw})
    except ComponentRangeError:
        raise UnusableError("their components must run from 0 to 1, and not to 255") from None
    except ValueError:
        raise UnusableError("they are not valid colours") from None


def fonts_in(text: str) -> tuple[str, ...] | None:
    names = [name for name in font_names(text) if not re.search(r"[()]|^\d", name)]
    try:
        return tuple(names) if to_css("fontFamily", names) and names != ["inherit"] else None
    except ValueError:
        return None


@lru_cache(maxsize=8192)
def colour_in(text: str) -> Colour | None:
    text = re.sub(r"\s+", " ", text.strip().lower()).replace("<alpha-value>", "1")
    if found := _WITH_ALPHA.fullmatch(text):
        colour, alpha = colour_in(found[1]), float(found[2]) / (100 if found[3] else 1)
        return colour and colour.with_alpha(min(max(alpha, 0), 1))
    if found := _MIX.fullmatch(text):
        return _mixed(found[1], re.split(r",(?![^(]*\))", found[2]))
    text = re.sub(r"calc\([^()]*\)", lambda found: _worked_out(found[0]), text)
    space = next((space for space, pattern in _BARE.items() if pattern.fullmatch(text)), None)
    try:
        return parse_colour(f"{space}({text.replace(',', ' ')})" if space else text)
    except ValueError:
        return None


def _worked_out(calc: str) -> str:
    return f"{number_in(calc.replace('%', ''))}{'%' * ('%' in calc)}"


def _mixed(space: str, parts: list[str]) -> Colour | None:
    shares = [re.search(rf" ({_NUMBER})%$", part.strip()) for part in parts]
    colours = [colour_in(re.sub(rf" {_NUMBER}%$", "", part.strip())) for part in parts]
    if len(parts) != 2 or not colours[0] or not colours[1]:
        return None
    second = 100 - float(shares[0][1]) if shares[0] else float(shares[1][1]) if shares[1] else 50
    return mix(colours[0], colours[1], second / 100, space)


def mix(first: Colour, second: Colour, share: float, space: str) -> Colour | None:
    from coloraide import Color

    try:
        mixed = Color(first.css).mix(second.css, min(max(share, 0), 1), space=space, premultiplied=True)
    except ValueError:
        return None
    return parse_colour(mixed.convert("srgb").to_string())


def modified(colour: Colour, change: Mapping[str, Any]) -> Colour:
    """Tokens Studio's lighten, darken, mix and alpha."""
    amount = min(max(number_in(str(change.get("value"))) or 0, 0), 1)
    if change.get("type") == "alpha":
        return colour.with_alpha(amount)
    other = {"lighten": WHITE, "darken": BLACK}.get(str(change.get("type"))) or colour_in(
        str(change.get("color"))
    )
    return (other and mix(colour, other, amount, "lab" if change.get("space") == "lch" else "srgb")) or colour


def number_in(text: str) -> float | None:
    """A number or a sum, in px where it has a unit."""
    sum_text = re.sub(
        r"(?<![\d.])([\d.]+)(px|dp|sp|pt|rem|em)\b", lambda at: f"({at[1]}*{_PIXELS_IN[at[2]]})", text
    )
    if not re.fullmatch(r"[\w\s.,()*/^+-]+", sum_text) or re.search(r"\d[a-z]", sum_text):
        return None
    try:
        number = _evaluate(ast.parse(sum_text.replace("^", "**").strip(), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError):
        return None
    return number if math.isfinite(number) else None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_evaluate(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(ast.Name(name), arguments):
            return float(_FUNCTIONS[name](*map(_evaluate, arguments)))
    raise ValueError
