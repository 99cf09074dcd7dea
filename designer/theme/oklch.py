"""OKLCH, to and from sRGB.

coloraide parses colours, but it is slow to load and to call, and a search converts hundreds for each step of
a drag.
"""

import math
from typing import NamedTuple

from designer.theme.colour import Colour, linear_light

_Triple = tuple[float, float, float]


class Oklch(NamedTuple):
    """Lightness runs from 0 to 1, chroma from 0 to about 0.33 in sRGB, and hue is in degrees."""

    lightness: float
    chroma: float
    hue: float

    def colour(self, alpha: float = 1.0) -> Colour:
        """As whole channels. Outside sRGB chroma gives way, so that lightness and hue stay."""
        lightness = min(max(self.lightness, 0), 1)
        across, up = math.cos(math.radians(self.hue)), math.sin(math.radians(self.hue))

        def at(chroma: float) -> _Triple:
            return _linear_rgb(lightness, chroma * across, chroma * up)

        fits, too_much = 0.0, self.chroma
        if _in_gamut(at(self.chroma)):
            fits = self.chroma
        while too_much - fits > 0.0001:
            middle = (fits + too_much) / 2
            fits, too_much = (middle, too_much) if _in_gamut(at(middle)) else (fits, middle)
        red, green, blue = map(_channel, at(fits))
        return Colour(red, green, blue, alpha)


def to_oklch(colour: Colour) -> Oklch:
    lightness, across, up = _oklab(colour)
    return Oklch(lightness, math.hypot(across, up), math.degrees(math.atan2(up, across)) % 360)


def distance(first: Colour, second: Colour) -> float:
    """How different two colours look: about 0.02 is just noticeable."""
    return math.dist(_oklab(first), _oklab(second))


def hue_gap(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def _oklab(colour: Colour) -> _Triple:
    red, green, blue = (linear_light(channel / 255) for channel in colour.channels)
    long = math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def _linear_rgb(lightness: float, across: float, up: float) -> _Triple:
    long = (lightness + 0.3963377774 * across + 0.2158037573 * up) ** 3
    medium = (lightness - 0.1055613458 * across - 0.0638541728 * up) ** 3
    short = (lightness - 0.0894841775 * across - 1.2914855480 * up) ** 3
    return (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )


def _in_gamut(linear: _Triple) -> bool:
    return min(linear) >= -1e-5 and max(linear) <= 1 + 1e-5


def _channel(linear: float) -> int:
    linear = min(max(linear, 0), 1)
    return round(255 * (12.92 * linear if linear <= 0.0031308 else 1.055 * math.pow(linear, 1 / 2.4) - 0.055))
