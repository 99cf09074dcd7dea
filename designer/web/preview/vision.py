"""Colour matrices that show what readers with a colour vision deficiency see."""

from functools import cache

VISIONS = {
    "protan": "Protanopia (no red)",
    "deutan": "Deuteranopia (no green)",
    "tritan": "Tritanopia (no blue)",
    "grayscale": "Achromatopsia (no colour)",
}


@cache
def vision_matrix(vision: str) -> str:
    """The values of an SVG feColorMatrix. Machado's model is linear, so the three primaries define it."""
    if not vision:
        return ""
    from coloraide import Color

    primaries = ([1, 0, 0], [0, 1, 0], [0, 0, 1])
    columns = [Color("srgb-linear", one).filter(vision, 1, method="machado").coords() for one in primaries]
    rows = [" ".join(f"{value:.4f}" for value in row) + " 0 0" for row in zip(*columns, strict=True)]
    return " ".join([*rows, "0 0 0 1 0"])
