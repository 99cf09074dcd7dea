"""sRGB colours, compositing and WCAG contrast."""

import math
import re
from dataclasses import dataclass

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)


@dataclass(frozen=True)
class Colour:
    """Channels run from 0 to 255, alpha from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def channels(self) -> tuple[float, float, float]:
        return self.red, self.green, self.blue

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(channel):02x}" for channel in self.channels)

    @property
    def css(self) -> str:
        if self.alpha == 1:
            return self.hex
        return f"rgb({' '.join(str(round(channel)) for channel in self.channels)}/{self.alpha:.4g})"

    @property
    def hex_with_alpha(self) -> str:
        return self.hex if self.alpha == 1 else f"{self.hex}{round(self.alpha * 255):02x}"

    def rounded(self) -> "Colour":
        """The colour that its hex stands for."""
        return Colour(round(self.red), round(self.green), round(self.blue), self.alpha)

    def with_alpha(self, alpha: float) -> "Colour":
        return Colour(self.red, self.green, self.blue, alpha)

    def over(self, backdrop: "Colour") -> "Colour":
        """What is seen when this is painted on an opaque backdrop."""
        pairs = zip(self.channels, backdrop.channels, strict=True)
        return Colour(*(top * self.alpha + under * (1 - self.alpha) for top, under in pairs))

    @property
    def luminance(self) -> float:
        red, green, blue = (linear_light(channel / 255) for channel in self.channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue


WHITE, BLACK = Colour(255, 255, 255), Colour(0, 0, 0)


def linear_light(channel: float) -> float:
    # With no branch, it also takes a whole array of channels at once.
    curve: float = ((channel + 0.055) / 1.055) ** 2.4
    return (channel <= 0.04045) * channel / 12.92 + (channel > 0.04045) * curve


def parse_colour(text: str) -> Colour:
    """Any CSS colour. Raises ValueError for anything else."""
    if found := _HEX.fullmatch(text.strip()):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        red, green, blue, *alpha = bytes.fromhex(digits)
        return Colour(red, green, blue, alpha[0] / 255 if alpha else 1.0)
    # Imported here because it is slow to load and most themes are all hex.
    from coloraide import Color

    try:
        # A browser clips what lies outside sRGB.
        srgb = Color(text).convert("srgb").clip()
    except ArithmeticError as error:
        raise ValueError(f"{text!r} is not a colour") from error
    red, green, blue = (round(channel * 255) for channel in srgb.coords(nans=False))
    return Colour(red, green, blue, srgb.alpha(nans=False))


def typed_colour(text: str) -> Colour | None:
    """Any CSS colour, or a hex without its #."""
    for attempt in (f"#{text.strip()}", text):
        try:
            return parse_colour(attempt)
        except ValueError:
            continue
    return None


def contrast_ratio(first: Colour, second: Colour) -> float:
    """The WCAG ratio of two opaque colours, cut to two places so that 4.4989 does not pass as 4.5."""
    darker, lighter = sorted((first.luminance, second.luminance))
    return math.floor((lighter + 0.05) / (darker + 0.05) * 100 + 1e-9) / 100
