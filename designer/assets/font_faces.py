"""Chooses the fonts of assets/ that an app's styles ask for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from designer.assets.fonts import FONT_SUFFIXES, Face, face_of
from designer.base.errors import DesignerError
from designer.base.files import exists, read_bytes, visible
from designer.project.templates import ASSETS

# A browser draws 500 and 700 with these, and four faces would not fit in the budget.
_THEME_WEIGHTS = (400, 600)


class UsedFont(NamedTuple):
    file: Path
    family: str
    # As `new FontFace()` takes them.
    descriptors: dict[str, str]


def declared_fonts(sheet: str, root: Path) -> tuple[str, list[UsedFont]]:
    """The sheet without its @font-face rules for files in assets/, which a host would block, and their fonts."""
    if "@font-face" not in sheet or f"{ASSETS}/" not in sheet:
        return sheet, []
    import tinycss2

    kept, fonts = [], []
    for rule in tinycss2.parse_stylesheet(sheet):
        is_face = rule.type == "at-rule" and rule.lower_at_keyword == "font-face" and rule.content
        lines = tinycss2.parse_blocks_contents(rule.content) if is_face else []
        values = {
            one.lower_name: tinycss2.serialize(one.value).strip()
            for one in lines
            if one.type == "declaration"
        }
        names = re.findall(rf"""url\(["']?(?:\.\.?/)*({ASSETS}/[^"')?#]+)""", values.get("src", ""))
        files = (root / unquote(name) for name in names if name.lower().endswith(FONT_SUFFIXES))
        if "font-family" in values and (file := next(filter(exists, files), None)):
            descriptors = {
                key: values[f"font-{key}"] for key in ("weight", "style") if f"font-{key}" in values
            }
            fonts.append(UsedFont(file, values["font-family"].strip("\"'"), descriptors))
        else:
            kept.append(rule)
    return (tinycss2.serialize(kept) if fonts else sheet), fonts


def named_fonts(sheets: Sequence[str], root: Path) -> Iterator[UsedFont]:
    """Of each family that the styles name, the upright faces nearest to the weights of a theme."""
    families: dict[str, dict[Path, Face]] = {}
    for file in visible(root / ASSETS, "**/*.*"):
        if file.suffix.lower() in FONT_SUFFIXES:
            # A file that is no font has no name by which an app could ask for it.
            with suppress(DesignerError):
                face = face_of(read_bytes(file, root), file)
                families.setdefault(face.family, {})[file] = face
    for family, faces in families.items():
        pattern = re.compile(
            rf"""(?:[:,"']|[\d%][a-z]* )\s*{re.escape(family)}\s*[,;}})"'!]""", re.IGNORECASE
        )
        if any(map(pattern.search, sheets)):
            for file in dict.fromkeys(_nearest(faces, weight) for weight in _THEME_WEIGHTS):
                yield UsedFont(file, family, {"weight": f"{faces[file].lightest} {faces[file].boldest}"})


def _nearest(faces: dict[Path, Face], weight: int) -> Path:
    def distance(file: Path) -> tuple[bool, int]:
        face = faces[file]
        return face.italic, max(face.lightest - weight, weight - face.boldest, 0)

    return min(faces, key=distance)
