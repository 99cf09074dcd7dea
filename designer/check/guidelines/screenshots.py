"""The screenshots that a directory wants, at its sizes."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from PIL import Image, PngImagePlugin

from designer.base.errors import DesignerError
from designer.base.outputs import Written, remembered_owner, write_remembered
from designer.check.observation import Browser
from designer.check.running.cells import Selection, plan
from designer.host.scene import Scene
from designer.project.fixtures import EMPTY_FIXTURE
from designer.project.model import Project

_SOFTWARE = "MCP App Designer"
_owner_of = remembered_owner(lambda _, content: _SOFTWARE.encode() in content[:200])


@dataclass(frozen=True)
class _Wanted:
    fewest: int
    most: int
    width: int
    heights: tuple[int, int]


_WANTED = {"claude": _Wanted(3, 5, 1000, (1, 4000)), "chatgpt": _Wanted(1, 3, 706, (400, 860))}


def write_screenshots(
    project: Project, selection: Selection, browser: Browser, out: Path, *, force: bool = False
) -> tuple[list[Path], Written]:
    wanted = _WANTED[selection.ready]
    files: dict[Path, bytes] = {}
    for scene in islice(_scenes(project, selection, wanted), wanted.most):
        for seen in browser.observe([scene], pictures=True):
            if seen.png:
                cell = scene.cell
                name = f"{selection.ready}-{len(files) + 1}-{cell.app}-{cell.scheme}.png"
                files[out / name] = _fitted(seen.png, cell.width, wanted.heights)
    if not files:
        raise DesignerError("no app could be shown, so there are no screenshots")
    return list(files), write_remembered(files, out, _owner_of, force=force)


def _scenes(project: Project, selection: Selection, wanted: _Wanted) -> Iterator[Scene]:
    """Each app in the light scheme, then in the dark one, and then wider if those are too few."""
    cells = replace(selection, states=["data"], widths=[wanted.width], schemes=["light"], shard=(1, 1))
    apps = (planned.scenes for planned in plan(project, cells) if not planned.built.provenance.is_page)
    lights = [
        next((scene for scene in scenes if scene.cell.fixture != EMPTY_FIXTURE), scenes[0])
        for scenes in islice(filter(None, apps), wanted.most)
    ]
    yield from lights
    yield from (replace(scene, cell=replace(scene.cell, scheme="dark")) for scene in lights)
    if 0 < len(lights) * 2 < wanted.fewest:
        yield replace(lights[0], cell=replace(lights[0].cell, width=wanted.width + 200))


def _fitted(png: bytes, width: int, heights: tuple[int, int]) -> bytes:
    """A short app is centred on its backdrop, and a tall one is cut at the bottom."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    height = min(max(picture.height, heights[0]), heights[1])
    sheet = Image.new("RGB", (width, height), picture.getpixel((0, 0)))
    sheet.paste(picture, ((width - picture.width) // 2, max((height - picture.height) // 2, 0)))
    info, saved = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("Software", _SOFTWARE)
    sheet.save(saved, "PNG", pnginfo=info)
    return saved.getvalue()
