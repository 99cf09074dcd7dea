"""A tool's data as text, for the model and for a client that shows no app."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from designer.layout.expressions import ITEM, DataPath
from designer.layout.model import Layout

_MAX_ITEMS = 10
_MAX_FIELDS = 8
_MAX_LINES = 60
_MAX_VALUE = 120


def fallback_text(title: str, data: Any, layout: Layout | None = None) -> str:
    """A Markdown outline of bounded length, which says what it leaves out."""
    if data in (None, {}, []):
        return f"{title}: nothing to show."
    if layout:
        kinds = {
            read.path: read.kind for read in sorted(layout.reads, key=lambda read: read.kind == "picture")
        }
        data = _shown_first(data, ("data",), kinds)
    if isinstance(data, dict) and isinstance(data.get("title"), str) and data["title"].strip():
        title, data = data["title"], {key: value for key, value in data.items() if key != "title"}
    lines = list(islice(_outline(data, ""), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        lines[-1] = "… and more, in the structured content"
    return "\n".join([_words(title), *lines])


def _shown_first(value: Any, path: DataPath, kinds: Mapping[DataPath, str]) -> Any:
    """The outline is cut short, so what the layout shows comes first. A picture's address says nothing."""
    if path not in kinds:
        return value
    if isinstance(value, list):
        return [
            *(_shown_first(item, (*path, ITEM), kinds) for item in value[:_MAX_ITEMS]),
            *value[_MAX_ITEMS:],
        ]
    if not isinstance(value, dict):
        return None if kinds[path] == "picture" else value
    keys = sorted(value, key=lambda key: key != "id" and (*path, key) not in kinds)
    return {key: _shown_first(value[key], (*path, key), kinds) for key in keys}


def _outline(value: Any, indent: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value[:_MAX_ITEMS]:
            yield f"{indent}- {_one_line(item)}"
            for key, inner in item.items() if isinstance(item, dict) else ():
                if _holds_records(inner):
                    yield from _outline({key: inner}, f"{indent}  ")
        if len(value) > _MAX_ITEMS:
            yield f"{indent}- … and {len(value) - _MAX_ITEMS:,} more"
    elif isinstance(value, dict):
        for key, inner in value.items():
            if _holds_records(inner):
                yield f"{indent}- {_words(key)} ({len(inner):,}):"
                yield from _outline(inner, f"{indent}  ")
            elif (
                isinstance(inner, dict) and (not indent or any(map(_holds_records, inner.values()))) and inner
            ):
                yield f"{indent}- {_words(key)}:"
                yield from _outline(inner, f"{indent}  ")
            elif text := _one_line(inner):
                yield f"{indent}- {_words(key)}: {text}"
    else:
        yield _one_line(value)


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value[:_MAX_ITEMS])


def _one_line(value: Any) -> str:
    if isinstance(value, dict):
        fields = _fields(value)
        texts = list(islice(fields, _MAX_FIELDS))
        # Amounts with no currency would seem to be in the same one.
        texts += islice((text for text in fields if text.lower().startswith("currency")), 1)
        return "; ".join(texts)
    if isinstance(value, list):
        shown = ", ".join(filter(None, map(_one_line, value[:_MAX_ITEMS])))
        return shown + (", …" if len(value) > _MAX_ITEMS else "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else _words(str(value))


def _fields(record: dict[str, Any]) -> Iterator[str]:
    for key, value in record.items():
        if not _holds_records(value) and (text := _one_line(value)):
            yield f"{_words(key)}: ({text})" if isinstance(value, dict) else f"{_words(key)}: {text}"


def _words(text: str) -> str:
    line = " ".join(text[: _MAX_VALUE * 2].split())
    return line if len(line) <= _MAX_VALUE else f"{line[:_MAX_VALUE]}…"
