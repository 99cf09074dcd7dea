"""Compares two pictures of a cell."""

import io
from dataclasses import dataclass

from PIL import Image, ImageChops

# Rounding in the engine moves a channel by no more than this.
_TOLERANCE = 1
_GAP = 12
_CHANGED, _PAPER = (225, 29, 116), (128, 128, 128)


@dataclass(frozen=True)
class Difference:
    pixels: int
    # Left, top, right and bottom of all that changed.
    box: tuple[int, int, int, int]
    old_size: tuple[int, int]
    new_size: tuple[int, int]
    # The old picture, the new one, and the changed pixels marked on a pale copy, side by side.
    png: bytes


def difference(old_png: bytes, new_png: bytes) -> Difference | None:
    """Raises ValueError if the old one is no picture."""
    try:
        old, new = (Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB") for png in (old_png, new_png))
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("this is not a whole PNG picture") from error
    width, height = max(old.width, new.width), max(old.height, new.height)
    shared = (0, 0, min(old.width, new.width), min(old.height, new.height))
    red, green, blue = ImageChops.difference(old.crop(shared), new.crop(shared)).split()
    changed = Image.new("L", (width, height), 255)
    gap = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    changed.paste(gap.point(lambda level: 255 * (level > _TOLERANCE)))
    if (box := changed.getbbox()) is None:
        return None

    marked = Image.blend(new.crop((0, 0, width, height)), Image.new("RGB", (width, height), "white"), 0.75)
    marked.paste(_CHANGED, mask=changed)
    sheet = Image.new("RGB", (3 * width + 2 * _GAP, height), _PAPER)
    for column, picture in enumerate((old, new, marked)):
        sheet.paste(picture, (column * (width + _GAP), 0))
    saved = io.BytesIO()
    sheet.save(saved, "PNG", compress_level=3)
    return Difference(changed.histogram()[255], box, old.size, new.size, saved.getvalue())
