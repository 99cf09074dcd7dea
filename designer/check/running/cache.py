"""Keeps each app's findings in the user's cache folder, under a hash of all that they depend on."""

import hashlib
import json
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib import metadata
from pathlib import Path

import designer
from designer.assets.sample_photos import named_photos
from designer.base import bundled
from designer.base.cache import cache_folder
from designer.base.errors import DesignerError
from designer.base.files import read_bytes, write_atomically
from designer.check.context import Context
from designer.check.findings import Report
from designer.check.reporting.reports import as_json, from_json
from designer.check.rule import Rule
from designer.check.running.cells import AppPlan
from designer.host.scene import Scene

_LIBRARIES = ("pyside6", "axe-playwright-python", "coloraide", "jsonschema", "numpy", "regex")
_ENVIRONMENT = ("LANG", "LANGUAGE", "LC_ALL", "FONTCONFIG_FILE")
_KEEP_SECONDS = 7 * 24 * 3600


class Cache:
    """One that cannot be read or written only costs time."""

    def __init__(self, project_root: Path | None = None) -> None:
        self._folder = cache_folder("check")
        self._places = [str(place) for place in (project_root, bundled.ROOT) if place]
        with suppress(OSError):
            for entry in self._folder.glob("?" * 64 + ".json"):
                if entry.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    entry.unlink()

    def get(self, key: str) -> Report | None:
        for name in (key, _digest([key, self._places])):
            with suppress(DesignerError, ValueError, LookupError, TypeError):
                return from_json(read_bytes(self._folder / f"{name}.json"))
        return None

    def put(self, key: str, report: Report) -> None:
        """Findings that give a file's full path hold only while the file stays there."""
        text = as_json(report)
        plain = json.dumps(json.loads(text))
        if any(json.dumps(place)[1:-1] in plain for place in self._places):
            key = _digest([key, self._places])
        with suppress(DesignerError):
            write_atomically(self._folder / f"{key}.json", text)


def cache_key(context: Context, rules: Sequence[Rule], planned: AppPlan, files: Iterable[Path]) -> str:
    settings = {key: value for key, value in context.project.settings.items() if key != "waivers"}
    # Scenes share their large parts, such as the app and the fixture, so each is taken once.
    parts = {id(part): part for scene in planned.scenes for part in _parts(scene)}
    shared = planned.scenes[0].replies if planned.scenes else ()
    files = [*files, *named_photos(planned.fixtures, shared).values()]
    return _digest(
        _placeless(part, context.project.root)
        for part in [
            _program(),
            [os.environ.get(name) for name in _ENVIRONMENT],
            (
                context.level,
                context.depth,
                context.selection and context.selection.ready,
                context.widths,
                context.cell_widths,
                context.schemes,
                [rule.id for rule in rules],
            ),
            (settings, planned.app, planned.built.origins, context.theme),
            *dict.fromkeys(map(repr, parts.values())),
            *_contents([*files, *(path for rule in rules for path in rule.reads(context, planned.app.name))]),
        ]
    )


def _placeless(part: object, project_root: Path) -> object:
    """Paths count from the project or from the designer's own files, so either may move."""
    if isinstance(part, bytes):
        return part
    text = part if isinstance(part, str) else repr(part)
    homes = {bundled.ROOT: "<designer>", project_root: "<project>"}
    # One may lie inside the other.
    for home in sorted(homes, key=lambda home: -len(home.parts)):
        text = re.sub(rf"""Path\(['"]{re.escape(repr(home.as_posix())[1:-1])}(?=[/'"])""", homes[home], text)
    return text


def _parts(scene: Scene) -> Iterator[object]:
    return (getattr(scene, field.name) for field in fields(scene))


def _contents(paths: Iterable[Path]) -> Iterator[object]:
    for path in sorted(paths):
        yield path
        with suppress(DesignerError):
            yield read_bytes(path)


@cache
def _program() -> str:
    """Our own code, and the libraries that have a say in a verdict."""
    home = Path(designer.__file__).parent
    code = (path for path in home.rglob("*") if path.suffix in (".py", ".js", ".css", ".html", ".json"))
    files = (_placeless(part, home) for part in _contents(code))
    return _digest([[metadata.version(name) for name in _LIBRARIES], *files])


def _digest(items: Iterable[object]) -> str:
    whole = hashlib.sha256()
    for item in items:
        data = item if isinstance(item, bytes) else str(item).encode(errors="backslashreplace")
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()
