"""Reads a fixture: bare data, a whole tool result, or a model's reply with an APP_DATA block."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import error_at, parse_json

DEFAULT_FIXTURE = "default"
EMPTY_FIXTURE = "empty"
_BLOCK_START, _BLOCK_END = "<!--APP_DATA:", ":END_APP_DATA-->"
_RESULT_KEYS = {"content", "structuredContent", "isError", "_meta", "resultType"}
_BLOCK_TYPES = ("text", "image", "audio", "resource", "resource_link")


@dataclass(frozen=True)
class FixtureFile:
    name: str
    path: Path
    # The folder that it must not lead out of; None for a file that the user named.
    within: Path | None = None


@dataclass(frozen=True)
class Fixture:
    name: str
    path: Path
    text: str
    data: Any
    # The whole tool result, where the file held one.
    result: Mapping[str, Any] | None = None

    @property
    def is_error(self) -> bool:
        return bool(self.result and self.result.get("isError"))


def load_fixture(file: FixtureFile) -> Fixture:
    return parse_fixture(file.name, file.path, read_text(file.path, file.within))


@lru_cache(maxsize=16)
def parse_fixture(name: str, path: Path, text: str) -> Fixture:
    try:
        value = parse_json(text, path)
    except DesignerError:
        if _BLOCK_START not in text or text.lstrip().startswith("{"):
            raise
        return Fixture(name, path, text, _app_data(text, path))
    if isinstance(value, str) and _BLOCK_START in value:
        return Fixture(name, path, text, _app_data(value, path))
    if isinstance(value, dict) and value.get("jsonrpc") == "2.0" and _is_tool_result(value.get("result")):
        value = value["result"]
    if not _is_tool_result(value):
        return Fixture(name, path, text, value)
    # Apps on the official SDK drop a result that has `_meta: null` or `annotations: null`.
    result = _without_nulls(value) | {
        "content": [_without_nulls(block) for block in value.get("content") or []]
    }
    return Fixture(name, path, text, _data_of(result, path), result)


def _app_data(text: str, path: Path) -> Any:
    """The last block, since a model that corrects itself does so further down."""
    opener = text.rindex(_BLOCK_START)
    end = text.find(_BLOCK_END, opener)
    if end < 0:
        raise error_at(f"the APP_DATA block is cut short: it has no {_BLOCK_END}", path, text, opener)
    return parse_json(text, path, opener + len(_BLOCK_START), end)


def _is_tool_result(value: Any) -> bool:
    if not isinstance(value, dict) or not value.keys() <= _RESULT_KEYS:
        return False
    blocks = value.get("content") or []
    well_formed = isinstance(blocks, list) and all(
        isinstance(block, dict) and block.get("type") in _BLOCK_TYPES for block in blocks
    )
    return well_formed and (bool(blocks) or "structuredContent" in value or "isError" in value)


def _without_nulls(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value is not None}


def _data_of(result: dict[str, Any], path: Path) -> Any:
    if "structuredContent" in result:
        return result["structuredContent"]
    text = next((str(block.get("text")) for block in result["content"] if block["type"] == "text"), "")
    with suppress(DesignerError):
        return parse_json(text)
    return _app_data(text, path) if _BLOCK_START in text else None
