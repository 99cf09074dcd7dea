"""Reads a font's names, and cuts it down to the letters of some languages as WOFF2."""

import base64
import io
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from designer.assets.encoded import encoded
from designer.base.errors import DesignerError
from designer.base.files import read_bytes
from designer.languages.tags import script_of

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
# Latin-1, punctuation, currency signs, and the signs that the runtime writes.
_ALWAYS = {*range(0x20, 0x100), *range(0x2009, 0x203B), *range(0x20A0, 0x20C1), *map(ord, "ŒœŸŠšŽžẞ™−≈←↑→↓")}
_WITHIN_LATIN_1 = {"da", "de", "en", "es", "fi", "fr", "id", "is", "it", "nb", "nl", "no", "pt", "sv"}
# The ideographs and syllables of these would be megabytes, so only those in the app's own words are kept.
_LARGE = {"Jpan": ("Hira", "Kana"), "Hans": (), "Hant": (), "Kore": ()}
_CJK_SIGNS = {*range(0x3000, 0x3020), 0x30FB, 0x30FC, *range(0xFF01, 0xFF20)}


class Face(NamedTuple):
    family: str
    lightest: int
    boldest: int
    italic: bool


@contextmanager
def _opened(content: bytes, file: Path) -> Iterator[Any]:
    from fontTools.ttLib import TTFont

    # It remarks on each table that it drops.
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        yield TTFont(io.BytesIO(content), recalcTimestamp=False)
    except Exception as error:  # A damaged table can raise anything.
        raise DesignerError(
            f"this cannot be read as a TTF, OTF, WOFF or WOFF2 font: {error}", file
        ) from error


def face_of(content: bytes, file: Path) -> Face:
    def read() -> str:
        with _opened(content, file) as font:
            weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
            axes = font["fvar"].axes if "fvar" in font else []
            span = next(
                ((axis.minValue, axis.maxValue) for axis in axes if axis.axisTag == "wght"), (weight, weight)
            )
            names = font["name"]
            family = names.getDebugName(16) or names.getDebugName(1) or file.stem
            return json.dumps(
                [family, *(min(max(int(one), 1), 1000) for one in span), bool(font["head"].macStyle & 2)]
            )

    return Face(*json.loads(encoded(content, "face", read)))


def cut_font(file: Path, within: Path, tags: Sequence[str], text: str) -> str:
    """In base64. It keeps the letters of `text` too."""
    content = read_bytes(file, within)
    extra = set(map(ord, set(text))) - _ALWAYS

    def cut() -> str:
        from fontTools import subset

        with _opened(content, file) as font:
            options = subset.Options(hinting=False, desubroutinize=True, name_IDs=[0, 1, 2, 13, 14])
            options.layout_features += ["tnum"]
            subsetter = subset.Subsetter(options)
            own = (point for point in font.getBestCmap() for tag in tags if _is_written_in(point, tag))
            subsetter.populate(unicodes={*_ALWAYS, *extra, *own})
            subsetter.subset(font)
            font = _with_weight_alone(font)
            font.flavor = "woff2"
            font.save(buffer := io.BytesIO())
            return base64.b64encode(buffer.getvalue()).decode()

    return encoded(content, ("cut", sorted(tags), sorted(extra)), cut)


def _is_written_in(point: int, tag: str) -> bool:
    from fontTools.unicodedata import script_extension

    script, language = script_of(tag), tag.partition("-")[0]
    if script == "Latn":
        extended = point < 0x180 or 0x218 <= point <= 0x21B or point in (0x18F, 0x259)
        vietnamese = language == "vi" and (0x1A0 <= point <= 0x1B0 or 0x1EA0 <= point <= 0x1EF9)
        return (extended and language not in _WITHIN_LATIN_1) or vietnamese
    if script in _LARGE and point in _CJK_SIGNS:
        return True
    return bool(script_extension(chr(point)).intersection(_LARGE.get(script, (script,))))


def _with_weight_alone(font: Any) -> Any:
    """A variable font's other axes can double its size."""
    others = (
        {axis.axisTag: None for axis in font["fvar"].axes if axis.axisTag != "wght"} if "fvar" in font else {}
    )
    if not others:
        return font
    from fontTools.varLib.instancer import instantiateVariableFont

    return instantiateVariableFont(font, others)
