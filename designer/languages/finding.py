"""Finds the fixed words in an app's markup, settings and sample data."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any

from designer.base.errors import DesignerError
from designer.layout.model import Keys, Layout
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.model import App, Project
from designer.project.schema import load_schema

# The keys whose values are states of something, and not names or free text.
STATUS_KEY = re.compile(r"(?:status|state|stage|priority|severity|type|kind|category)$", re.IGNORECASE)
_READ_ATTRIBUTES = ("title", "aria-label", "placeholder", "alt")
_LABEL_KEYS = {
    "label",
    "title",
    "help",
    "hint",
    "placeholder",
    "confirm",
    "success",
    "message",
    "group",
    "step",
}
_NOT_WORDS = re.compile(r"currency|density|.*_(?:tool|url|by|app)")
# Templates read these to know how to draw, and make no heading of them.
_DRAWING_KEYS = re.compile(
    r"subtitle|format|change|sparkline|chartTitle|stacked|labels?|values|timeFrame|lowerIsBetter|copyable"
    r"|required|placeholder|help|page|pageSize"
)
_MAX_LABELS, _MAX_LABEL_LENGTH = 200, 40


class _Texts(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += (value or "" for name, value in attrs if name in _READ_ATTRIBUTES)

    def handle_data(self, data: str) -> None:
        self.found += [] if self.cdata_elem in ("script", "style") else [data]


def in_markup(html: str) -> list[str]:
    parser = _Texts()
    parser.feed(html)
    return [" ".join(text.split()) for text in parser.found if any(map(str.isalpha, text))]


def in_config(config: Mapping[str, Any], text_options: set[str]) -> Iterator[tuple[Keys, str]]:
    """Each text with the keys that lead to it."""
    yield ("title",), config["title"]
    for key, value in config["options"].items():
        if key in text_options and value and not _NOT_WORDS.fullmatch(key):
            yield ("options", key), value
        elif key == "status_labels":
            yield from (
                (("options", key, name), text) for name, text in value.items() if isinstance(text, str)
            )
        elif isinstance(value, list):
            yield from _labels(value, ("options", key))
    yield from _labels(config.get("mapping", {}).get("fields"), ("mapping", "fields"))


def _labels(value: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    members = (
        value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ())
    )
    for key, member in members:
        if key in _LABEL_KEYS and isinstance(member, str) and member:
            yield (*keys, key), member
        elif key not in ("args", "params"):
            yield from _labels(member, (*keys, key))


def in_data(project: Project, app: App, layout: Layout | None) -> list[str]:
    """The values that are shown as labels, and the keys that a template makes its headings of."""
    fields = [field for field in app.mapping.get("fields", []) if isinstance(field, dict)]
    shown = {
        field["path"].rpartition(".")[2] for field in fields if field.get("format") in ("status", "words")
    }
    found = [field["path"].rpartition(".")[2] for field in fields if "label" not in field]
    read = {one.path[-1] for one in layout.reads} if layout else None
    shown |= {one.path[-1] for one in layout.reads if _shows_label(one.place.nodes[-1])} if layout else set()

    def is_shown(key: str) -> bool:
        if key == "type" and app.template in ("form", "analytics"):
            return False
        return key in shown or bool(STATUS_KEY.search(key) and (read is None or key in read))

    for file in fixture_files(project, app):
        with suppress(DesignerError):
            for key, value in () if file.name.startswith("stress-") else _members(load_fixture(file).data):
                found += (
                    [key]
                    if not (layout or fields or isinstance(value, dict) or _DRAWING_KEYS.fullmatch(key))
                    else []
                )
                found += [value] if is_shown(key) else []
    schema = load_schema(project, app)
    for key, value in _members(schema.document if schema else None):
        if isinstance(value, dict) and isinstance(value.get("enum"), list) and is_shown(key):
            found += value["enum"]
    labels = (text for text in found if isinstance(text, str) and len(text) <= _MAX_LABEL_LENGTH)
    return [text for text in dict.fromkeys(labels) if any(map(str.isalpha, text))][:_MAX_LABELS]


def _shows_label(node: Mapping[str, Any]) -> bool:
    own = str({key: value for key, value in node.items() if key != "children"})
    return node.get("type") == "badge" or ("columns" not in node and bool(re.search(r"\|\s*words\b", own)))


def _members(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _members(item, key)
        return
    yield key, value
    for name, member in value.items() if isinstance(value, dict) else ():
        yield from _members(member, name)
