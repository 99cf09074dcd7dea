"""Finds the files of assets/ that an app names, and puts them in its page."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from designer.assets.pictures import FULL_WIDTH, is_picture, picture_address
from designer.base.errors import DesignerError
from designer.base.files import exists, visible
from designer.layout.catalogue import Property, unknown
from designer.layout.model import Layout, Place
from designer.project.templates import ASSETS

_FOLDER = rf"(?:\.\.?/)*{ASSETS}/"
_QUOTED = re.compile(rf"""(?P<open>["'`])(?P<name>{_FOLDER}[^"'`\n<>]+)(?=(?P=open))""")
_IN_STYLE = re.compile(rf"""(?P<open>url\(["']?)(?P<name>{_FOLDER}[^"')\n]+)""")
_IN_MARKUP = re.compile(rf"""(?P<open>\b(?:src|href|poster)=["']?)(?P<name>{_FOLDER}[^"'<>\n]+)""")
_TAG = re.compile(r"<(?:img|image|video|source|link)\b[^<>]*>")
_MARK = re.compile(r"data:image/x-asset,(\d+);")
# The image component's own widths.
_ROUND_WIDTH, _IN_ROW_WIDTH = 40, 72


class Pictures:
    """A short mark stands for each picture until the page is complete, so no other step reads its bytes."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._addresses: list[str] = []

    def in_layout(self, value: Any, declared: Property, place: Place) -> Any:
        """A layout's `rewrite`."""
        if declared.type != "picture" or not isinstance(value, str) or f"{ASSETS}/" not in value:
            return value

        def mark(name: str) -> str:
            if not exists(file := self._file(name)):
                found = visible(self._root, f"{ASSETS}/**/*.*")
                names = [one.relative_to(self._root).as_posix() for one in found]
                raise place.error(unknown("picture", name, names))
            return self._mark(file, *_frame(place))

        if "{{" not in value:
            return mark(value) if re.match(_FOLDER, value) else value
        if re.match(_FOLDER, value):
            raise place.error(
                f"name each picture whole, as in {{{{ '{ASSETS}/a.png' if … else '{ASSETS}/b.png' }}}}"
            )
        return _QUOTED.sub(lambda match: match["open"] + mark(match["name"]), value)

    def keep_shapes(self, layout: Layout) -> None:
        """An image that names no ratio would crop a logo to 4:3."""
        pending: list[Any] = [layout.program] if self._addresses else []
        while pending:
            tree = pending.pop()
            members = tree.values() if isinstance(tree, dict) else tree
            pending += (member for member in members if isinstance(member, dict | list))
            props = tree.get("props", {}) if isinstance(tree, dict) and tree.get("type") == "image" else {}
            if _MARK.match(str(props.get("src"))) and not props.keys() & {"ratio", "round"}:
                props["ratio"] = "auto"
                layout.features.add("image.ratio=auto")

    def in_script(self, source: str) -> str:
        return self._marked(_QUOTED, source)

    def embed(self, html: str) -> tuple[str, int]:
        """The page with its pictures, and how many bytes they added."""
        if f"{ASSETS}/" in html:
            html = _TAG.sub(lambda tag: self._marked(_IN_MARKUP, tag[0], _width_of_tag(tag[0])), html)
            html = self._marked(_IN_STYLE, html)
        if not self._addresses:
            return html, 0
        known = {str(at): address for at, address in enumerate(self._addresses)}
        whole = _MARK.sub(lambda match: known.get(match[1], match[0]), html)
        return whole, len(whole) - len(_MARK.sub("", html))

    def _marked(self, pattern: re.Pattern[str], text: str, width: int = FULL_WIDTH) -> str:
        """In code, a name that is no picture of ours stays: the network rule tells if it is asked for."""

        def replace(match: re.Match[str]) -> str:
            file = self._file(unquote(match["name"]))
            return (
                match["open"] + self._mark(file, width)
                if is_picture(file.name) and exists(file)
                else match[0]
            )

        return pattern.sub(replace, text)

    def _file(self, name: str) -> Path:
        return self._root / ASSETS / name.partition(f"{ASSETS}/")[2][:200].replace("\0", "")

    def _mark(self, file: Path, width: int, ratio: float = 0) -> str:
        if not is_picture(file.name):
            raise DesignerError("a picture must be an SVG, PNG, JPEG, WebP, AVIF or GIF file", file)
        self._addresses.append(picture_address(file, self._root, width, ratio))
        return f"data:image/x-asset,{len(self._addresses) - 1};"


def _width_of_tag(tag: str) -> int:
    match = re.search(r"""\swidth=["']?([1-9]\d{0,3})["'\s>]""", tag)
    return min(int(match[1]), FULL_WIDTH) if match else FULL_WIDTH


def _frame(place: Place) -> tuple[int, float]:
    """The widest that a node can be shown, and its ratio or 0."""
    *around, node = place.nodes
    width = min(map(_fixed_width, (*around, node)))
    if "width" not in node and "wide" not in node:
        in_row = around[-1].get("type") == "row"
        width = _ROUND_WIDTH if node.get("round") is True else min(width, _IN_ROW_WIDTH if in_row else width)
    ratio = 1.0 if node.get("round") else 0.0
    with suppress(ValueError, ZeroDivisionError):
        across, down = map(float, str(node.get("ratio")).split(":"))
        ratio = across / down
    return width, ratio if 0.01 < ratio < 100 else 0


def _fixed_width(node: dict[str, Any]) -> int:
    others = [node.get(key) for key in ("narrow", "wide")]
    widths = [
        node.get("width"),
        *(one["width"] for one in others if isinstance(one, dict) and "width" in one),
    ]
    return max(
        min(max(round(one), 1), FULL_WIDTH) if isinstance(one, int | float) else FULL_WIDTH for one in widths
    )
