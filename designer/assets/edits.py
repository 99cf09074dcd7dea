"""Puts dropped pictures and fonts to use. Each function gives the files of one edit."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from designer.assets.fonts import face_of
from designer.assets.pictures import open_picture
from designer.assets.svg import parse_svg
from designer.base.errors import DesignerError
from designer.base.file_names import unreserved
from designer.base.files import exists, read_bytes, read_text
from designer.base.json_edit import set_json
from designer.layout.expressions import ITEM, DataPath
from designer.layout.model import Keys
from designer.project.app_files import free_name
from designer.project.fixtures import Fixture
from designer.project.model import App, Project
from designer.project.templates import ASSETS
from designer.theme.edits import set_token
from designer.theme.token_files import load_theme

Files = dict[Path, str | bytes | None]
_LOGO_HEIGHT, _WIDEST_LOGO = 32, 200
_LOGO_RULE = re.compile(r"\.header > div:first-child::before \{[^{}]*\}\n*")
_UPRIGHT = 5


def _copy(source: Path, folder: Path, files: Files) -> Path:
    """Under a name that an address can hold. A different file of that name is kept."""
    content, suffix = read_bytes(source), source.suffix.lower()

    def is_taken(stem: str) -> bool:
        file = folder / f"{stem}{suffix}"
        return files.get(file, read_bytes(file) if exists(file) else content) != content

    stem = unreserved(re.sub(r"[^\w@-]+", "-", source.stem).strip("-") or "file")
    files[file := folder / f"{free_name(stem, is_taken)}{suffix}"] = content
    return file


def font_files(project: Project, sources: Sequence[Path]) -> tuple[Files, str]:
    """Makes the first one's family the theme's, and gives its name."""
    files: Files = {}
    family, *_ = [face_of(read_bytes(source), source).family for source in sources]
    for source in sources:
        _copy(source, project.root / ASSETS, files)
    theme = load_theme(project.root / "theme", project.root)
    before = theme.tokens["dark"]["font-sans"].value if "font-sans" in theme.tokens["dark"] else None
    others = [name for name in before if name != family] if isinstance(before, list) else ["sans-serif"]
    return files | set_token(theme, None, "font-sans", [family, *others]), family


def shape_of(source: Path) -> tuple[float, bool]:
    """Its width over its height, and whether it is a logo rather than a photo."""
    content = read_bytes(source)
    if source.suffix.lower() == ".svg":
        root = parse_svg(content, source)
        sides = re.findall(r"[\d.]+", root.get("viewBox") or f"{root.get('width')} {root.get('height')}")
        with suppress(ValueError, IndexError, ZeroDivisionError):
            return float(sides[-2]) / float(sides[-1]) or 1, True
        return 1, True
    picture = open_picture(content, source)
    width, height = picture.size
    # Its later orientations lie on their side.
    ratio = height / width if picture.getexif().get(274, 1) >= _UPRIGHT else width / height
    is_small_cut_out = picture.has_transparency_data and height <= 600
    return ratio, "logo" in source.stem.lower() or is_small_cut_out


def image_nodes(project: Project, sources: Sequence[Path]) -> tuple[Files, list[dict[str, Any]]]:
    files: Files = {}
    nodes: list[dict[str, Any]] = []
    for source in sources:
        ratio, is_logo = shape_of(source)
        name = _copy(source, project.root / ASSETS, files).name
        node = {"type": "image", "src": f"{ASSETS}/{name}", "alt": "", "ratio": f"{ratio:.3g}:1"}
        width = min(max(round(_LOGO_HEIGHT * ratio), 16), _WIDEST_LOGO)
        logo = {"name": "Logo", "alt": project.name, "width": width, "fit": "contain", "radius": "none"}
        nodes.append({**node, **logo} if is_logo else node)
    return files, nodes


def header_logo_files(project: Project, app: App, source: Path) -> Files:
    """A template has no nodes, so its logo is a rule in the app's style sheet."""
    files: Files = {}
    name, sheet = _copy(source, project.root / ASSETS, files).name, app.path / "style.css"
    before = _LOGO_RULE.sub("", read_text(sheet, project.root)).rstrip() if exists(sheet) else ""
    lines = ['content: ""', "display: block", f"height: {_LOGO_HEIGHT}px", "margin-bottom: var(--gap-md)"]
    lines.append(f'background: url("../../{ASSETS}/{name}") left / contain no-repeat')
    rule = ".header > div:first-child::before {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"
    return files | {sheet: f"{before}\n\n{rule}".lstrip()}


def sample_photo_files(
    fixture: Fixture, path: DataPath, sources: Sequence[Path], kept: Sequence[str] = ()
) -> Files:
    """Gives the values at `path` the photos in turn, except those in `kept`. No files if that is all of them."""
    files: Files = {}
    for source in sources:
        shape_of(source)
    names = [_copy(source, fixture.path.parent, files).name for source in sources]
    text, start = fixture.text, None
    with suppress(ValueError):
        start = next(_found(json.loads(text), lambda value: value == fixture.data), None)
    steps = [key for key in path[1:] if key == ITEM or not key.startswith("#")]
    steps = steps[1:] if isinstance(fixture.data, list) and steps[:1] == ["items"] else steps
    if start is None or fixture.path.suffix != ".json" or not (places := list(_places(fixture.data, steps))):
        raise DesignerError("the sample data has no place for these pictures", fixture.path)
    free = [keys for keys, value in places if value not in kept]
    for keys, name in zip(free[:200], cycle(names)):
        text = set_json(text, [*start, *keys], name)
    return files | {fixture.path: text} if free else {}


def _found(value: Any, matches: Callable[[Any], bool], keys: Keys = ()) -> Iterator[Keys]:
    if matches(value):
        yield keys
    for key, member in value.items() if isinstance(value, dict) else ():
        yield from _found(member, matches, (*keys, key))


def _places(value: Any, steps: Sequence[str], keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    if not steps:
        yield keys, value
    elif steps[0] == ITEM and isinstance(value, list):
        for at, item in enumerate(value):
            yield from _places(item, steps[1:], (*keys, at))
    elif steps[0] != ITEM and isinstance(value, dict):
        yield from _places(value.get(steps[0]), steps[1:], (*keys, steps[0]))
