"""Traces a place in an app's HTML back to the user's file."""

from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.errors import shown_path
from designer.builder.built import BuiltApp


def place_data(file: Path | None, line: int | None, root: Path) -> dict[str, Any]:
    """A finding's `file` and `line`."""
    if file is None:
        return {}
    return {
        "file": shown_path(file, bundled.ROOT if file.is_relative_to(bundled.TEMPLATES) else root),
        "line": line,
    }


def place_of_line(app: BuiltApp, line: int, root: Path) -> dict[str, Any]:
    origin = app.origin_of(line)
    return place_data(*origin, root) if origin else {}


def place_prefix(data: dict[str, Any]) -> str:
    place = ":".join(str(data[key]) for key in ("file", "line") if data.get(key))
    return f"{place}: " if place else ""
