"""A colour as it was seen against its backdrop, and what went into both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from designer.theme.colour import Colour, contrast_ratio

TEXT = ("text", "placeholder")


@dataclass(frozen=True)
class StyleColour:
    """A colour as a style gives it, with the custom properties that it came through, nearest first."""

    colour: Colour
    names: tuple[str, ...] = ()
    origin: str = "unknown"


@dataclass(frozen=True)
class Share:
    """How much of a source's colour is in the foreground and in the background, from 0 to 1."""

    source: StyleColour
    front: float
    back: float


@dataclass(frozen=True)
class Blend:
    foreground: Colour
    background: Colour
    # None where the foreground is a gradient or an image.
    ink: Share | None
    # From the nearest down; empty where the backdrop was photographed.
    fills: tuple[Share, ...] = ()

    @property
    def ratio(self) -> float:
        return contrast_ratio(self.foreground.rounded(), self.background.rounded())


@dataclass(frozen=True)
class ColourSample:
    # text, placeholder, border, ring, icon or mark.
    what: str
    # hover, focus, or empty at rest.
    state: str
    selector: str
    text: str
    large: bool
    elements: int
    # Whether opacity, a filter or something on top changes the ink before it is seen.
    veiled: bool
    blend: Blend
    # Whether all of it is the very colour of its backdrop.
    invisible: bool


@dataclass(frozen=True)
class Paint:
    source: StyleColour
    property: str
    selector: str
    elements: int


@dataclass(frozen=True)
class Colours:
    """The result of the colours probe for one cell."""

    samples: tuple[ColourSample, ...]
    paints: tuple[Paint, ...]
    # The kind and selector of what could not be photographed.
    missed: tuple[tuple[str, str], ...]

    @classmethod
    def of_all(cls, parts: Iterable["Colours"]) -> "Colours":
        columns = zip(*((part.samples, part.paints, part.missed) for part in parts), strict=True)
        return cls(*(tuple(chain.from_iterable(column)) for column in columns))


def source_of(given: Mapping[str, Any]) -> StyleColour:
    return StyleColour(Colour(*given["colour"]), tuple(given["names"]), given.get("origin", "unknown"))


def paint_of(given: Mapping[str, Any]) -> Paint:
    return Paint(source_of(given), given["property"], given["selector"], given["count"])


def sample_of(
    reading: Mapping[str, Any], blend: Blend, *, elements: int, veiled: bool, invisible: bool
) -> ColourSample:
    what, state, selector = reading["what"], reading["state"], reading["selector"]
    text, large = reading.get("text", ""), reading.get("large", False)
    return ColourSample(what, state, selector, text, large, elements, veiled, blend, invisible)


def flat_sample(reading: Mapping[str, Any]) -> ColourSample:
    layers = tuple((source_of(layer), layer["opacity"]) for layer in reading["layers"])
    best = max((composite(source_of(ink), layers) for ink in reading["inks"]), key=lambda blend: blend.ratio)
    invisible = best.foreground.hex == best.background.hex
    return sample_of(
        reading, best, elements=reading["count"], veiled=reading["opacity"] < 1, invisible=invisible
    )


@lru_cache(maxsize=4096)
def composite(ink: StyleColour, layers: tuple[tuple[StyleColour, float], ...]) -> Blend:
    """Each layer is a fill, and the opacity of the group that it forms with all that is nearer."""
    sources = [ink, *(source for source, _ in layers)]
    front, back = _weights(ink.colour.alpha, layers), _weights(0, layers)
    shares = [Share(*parts) for parts in zip(sources, front, back, strict=True)]
    fills = tuple(share for share in shares[1:] if share.back)
    return Blend(_mixed(sources, front), _mixed(sources, back), shares[0], fills)


def _weights(ink: float, layers: Sequence[tuple[StyleColour, float]]) -> list[float]:
    weights = [ink]
    for source, opacity in layers:
        weights.append((1 - sum(weights)) * source.colour.alpha)
        weights = [weight * opacity for weight in weights]
    return weights


def _mixed(sources: Sequence[StyleColour], weights: Sequence[float]) -> Colour:
    parts = [
        [weight * channel for channel in source.colour.channels]
        for source, weight in zip(sources, weights, strict=True)
    ]
    return Colour(*(sum(channel) for channel in zip(*parts, strict=True)))
