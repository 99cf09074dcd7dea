"""An inspected element, as a pane has measured it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from designer.theme.colour import Colour, contrast_ratio

COLOUR_PROPERTIES = ("color", "background-color", "border-color", "fill", "stroke")
Value = Colour | float
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e-?\d+)?")


@dataclass(frozen=True)
class Origin:
    selector: str
    conditions: tuple[str, ...] = ()
    # The style attribute, when there is no selector.
    attribute: str = ""


@dataclass(frozen=True)
class Facet:
    """One property of an element."""

    # The property that is read, then the shorthands that may set it.
    names: tuple[str, ...]
    value: Value
    origin: Origin | None = None
    inherited: bool = False
    variable: str | None = None
    variable_origin: Origin | None = None
    # For each of the element's kinds, a selector that wins; "" where only `!important` would.
    selectors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contrast:
    text: Colour
    backdrop: Colour
    required: float
    # An image or a gradient lies behind, which only the check measures.
    uncertain: bool
    # What the element's own fill is painted on.
    ground: Colour

    @property
    def ratio(self) -> float:
        return contrast_ratio(self.text, self.backdrop)


@dataclass(frozen=True)
class Element:
    place: str
    name: str
    kinds: tuple[str, ...]
    facets: Mapping[str, Facet]
    contrast: Contrast | None


@dataclass(frozen=True)
class Variable:
    name: str
    value: str
    origin: Origin | None


@dataclass(frozen=True)
class Rewrite:
    """A text that was rewritten in place, and the option or the mapped field that it came from."""

    before: str
    text: str
    option: str | None
    field: str | None
    # The fields that the app shows, which a mapping must keep when it first lists any.
    shown: Any = None
    # The status that a badge stands for.
    status: str | None = None


def _colour(text: str) -> Colour:
    """From `color(srgb R G B / A)`, the one form in which the probe gives them."""
    red, green, blue, alpha = [*map(float, _NUMBER.findall(text)), 1.0][:4] if text else (0, 0, 0, 0)
    red, green, blue = (round(min(max(part, 0), 1) * 255) for part in (red, green, blue))
    return Colour(red, green, blue, round(alpha, 3))


def read_origin(seen: Mapping[str, Any] | None) -> Origin | None:
    return Origin(seen["selector"], tuple(seen["conditions"]), seen["attribute"]) if seen else None


def _facet(name: str, seen: Mapping[str, Any]) -> Facet:
    number = _NUMBER.match(seen["value"])
    return Facet(
        names=tuple(seen["names"]),
        value=_colour(seen["value"]) if name in COLOUR_PROPERTIES else float(number[0]) if number else 0.0,
        origin=read_origin(seen.get("origin")),
        inherited=seen["inherited"],
        variable=seen.get("variable"),
        variable_origin=read_origin(seen.get("variableOrigin")),
        selectors=tuple(seen["selectors"]),
    )


def _painted(layers: list[Mapping[str, Any]], ground: Colour, text: Colour | None) -> Colour:
    """Each layer's opacity applies to it and all that is in it, as one group."""
    if not layers:
        return text.over(ground) if text else ground
    group = _painted(layers[1:], _colour(layers[0]["fill"]).over(ground), text)
    return group.with_alpha(layers[0]["opacity"]).over(ground)


def read_element(seen: Mapping[str, Any], canvas: Colour) -> Element:
    facets = {name: _facet(name, facet) for name, facet in seen["facets"].items()}
    text, contrast = (facets.get("color") or facets["fill"]).value, None
    if seen["hasText"] and "font-size" in facets and isinstance(text, Colour):
        size, weight = (facets[name].value for name in ("font-size", "font-weight"))
        assert isinstance(size, float)
        assert isinstance(weight, float)
        large = size >= (18.66 if weight >= 700 else 24)
        layers = seen["layers"]
        opaque = [at for at, layer in enumerate(layers) if _colour(layer["fill"]).alpha == 1]
        uncertain = any(layer["image"] for layer in layers[max(opaque, default=0) :])
        colours = (_painted(layers, canvas, part).rounded() for part in (text, None))
        ground = _painted(layers[:-1], canvas, None).rounded()
        contrast = Contrast(next(colours), next(colours), 3 if large else 4.5, uncertain, ground)
    return Element(seen["place"], seen["name"], tuple(seen["kinds"]), facets, contrast)
