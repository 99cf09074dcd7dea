"""The errors and requests that one load of an app gave rise to."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from designer.assets.pictures import PICTURE_TYPES
from designer.assets.sample_photos import named_photos
from designer.base.errors import DesignerError, Problem
from designer.base.files import read_bytes
from designer.builder.built import BuiltApp
from designer.check.observation import Request
from designer.host.sandbox import Sibling, read_sibling, sibling_path
from designer.host.scene import Scene
from designer.web.engine.console import refused_ability, refused_url, shortened, uncaught_error

_MAX_ITEMS = 50


class LoadLog:
    def __init__(self, app: BuiltApp, origin: str) -> None:
        self.errors: list[Problem] = []
        self.requests: list[Request] = []
        self.refusals: list[Problem] = []
        # Each file that was asked for, with a hash of what was served.
        self.siblings: dict[Path, int] = {}
        self._photos: tuple[Scene | None, dict[str, Path]] = None, {}
        self._served_photos: dict[Path, int] = {}
        self._app = app
        self._origin = origin

    @property
    def document_name(self) -> str:
        if self._app.dev_origin:
            return unquote(urlsplit(self._app.provenance.url).path).removeprefix("/")
        return self._app.source.name if self._app.provenance.is_foreign else f"{self._app.name}.html"

    def document_url(self, load: int) -> str:
        typed = urlsplit(self._app.provenance.url)
        query = "&".join(filter(None, [typed.query, f"load={load}"]))
        return urlunsplit(("", "", f"/{quote(self.document_name)}", query, typed.fragment))

    def forget(self) -> None:
        """The app's code has been replaced."""
        for items in (self.errors, self.requests, self.refusals):
            items.clear()

    def _problem(self, cause: str, source: str, line: int) -> Problem:
        """A development server sends compiled code, whose lines are not those of the designer's file."""
        if self._app.dev_origin:
            file = unquote(urlsplit(source).path).lstrip("/")
            return Problem(f"{file}: {cause}" if file else cause)
        return Problem(cause, *self.locate(source, line))

    def read_console(self, text: str, line: int, source: str) -> bool:
        """Whether the line told of something new."""
        ability = refused_ability(text)
        place = (None, None) if self._app.dev_origin else self.locate(source, line)
        fresh = ability is not None and _add(self.refusals, Problem(ability, *place))
        if error := uncaught_error(text):
            return _add(self.errors, self._problem(error, source, line)) or fresh
        url = refused_url(text)
        return (url is not None and self.add_request(url, "blocked")) or fresh

    def locate(self, source: str, line: int) -> tuple[Path, int | None]:
        """The user's file and line behind a place in the running page."""
        path = unquote(urlsplit(source).path) if source.startswith(self._origin + "/") else ""
        if path == f"/{self.document_name}" and line > 0:
            return self._app.origin_of(line) or (self._app.source, None)
        sibling = sibling_path(self._app, path) if path else None
        return (sibling, line or None) if sibling else (self._app.source, None)

    def add_request(self, url: str, outcome: Any) -> bool:
        if url.startswith(("data:", "blob:")):
            url = url.partition(",")[0] if url.startswith("data:") else "a blob: address"
        return _add(self.requests, Request(shortened(url.removeprefix(self._origin)), outcome))

    def fetch_sibling(self, url_path: str) -> Sibling | None:
        path = sibling_path(self._app, url_path)
        sibling = read_sibling(self._app, path) if path else None
        if path:
            self.siblings[path] = hash(sibling)
        self.add_request(url_path.lstrip("/"), "sibling" if sibling else "missing")
        return sibling

    def sample_photo(self, url_path: str, scene: Scene) -> Path | None:
        """The file for a picture that the data names. A server would send an address, so it is no request."""
        if self._photos[0] is not scene:
            named = named_photos((scene.fixture, scene.chosen), scene.replies)
            self._photos = scene, {unquote(name).removeprefix("./"): file for name, file in named.items()}
        return self._photos[1].get(unquote(url_path).lstrip("/"))

    def fetch_photo(self, file: Path) -> Sibling | None:
        photo = _read_photo(file)
        self._served_photos[file] = hash(photo)
        return photo

    def siblings_changed(self) -> bool:
        return any(
            hash(read_sibling(self._app, path)) != served for path, served in self.siblings.items()
        ) or any(hash(_read_photo(file)) != served for file, served in self._served_photos.items())


def _read_photo(file: Path) -> Sibling | None:
    try:
        return Sibling(file, PICTURE_TYPES[file.suffix.lower()], read_bytes(file))
    except DesignerError:
        return None


def _add(items: list[Any], item: object) -> bool:
    if fresh := item not in items and len(items) < _MAX_ITEMS:
        items.append(item)
    return fresh
