"""Measures the pairs that a theme declares."""

from dataclasses import dataclass

from designer.theme.colour import Colour, contrast_ratio
from designer.theme.model import SCHEMES, Pair, Scheme, Theme

PAGE_TOKEN = "bg-primary"
CANVAS = {"dark": Colour(0x1A, 0x1D, 0x23), "light": Colour(255, 255, 255)}


@dataclass(frozen=True)
class Swatch:
    """A pair as it is seen: both colours are opaque, with every alpha composited."""

    pair: Pair
    scheme: Scheme
    foreground: Colour
    background: Colour
    ratio: float

    @property
    def passes(self) -> bool:
        return self.ratio >= self.pair.required

    @property
    def surface(self) -> str:
        """The background in token names."""
        return " over ".join(f"--{name}" for name in (self.pair.tint, self.pair.background) if name)


def measure_pairs(theme: Theme, scheme: Scheme) -> list[Swatch]:
    colours = theme.colours(scheme)
    page = colours.get(PAGE_TOKEN, CANVAS[scheme]).over(CANVAS[scheme])
    swatches = []
    for pair in theme.pairs:
        background = page if pair.background == PAGE_TOKEN else colours[pair.background].over(page)
        if pair.tint:
            background = colours[pair.tint].over(background)
        foreground = colours[pair.foreground].over(background)
        swatches.append(Swatch(pair, scheme, foreground, background, contrast_ratio(foreground, background)))
    return swatches


def verdict(theme: Theme) -> str:
    swatches = [swatch for scheme in SCHEMES for swatch in measure_pairs(theme, scheme)]
    if failing := sum(not swatch.passes for swatch in swatches):
        return f"{failing} of {len(swatches)} colour pairs miss their ratio."
    return f"All {len(swatches)} colour pairs pass."
