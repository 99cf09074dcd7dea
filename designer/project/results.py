"""Tells an MCP tool result from bare data, and finds the data in it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import error_at, parse_json

BLOCK_START, _BLOCK_END = "<!--APP_DATA:", ":END_APP_DATA-->"
_RESULT_KEYS = {"content", "structuredContent", "isError", "_meta", "resultType"}
_BLOCK_TYPES = ("text", "image", "audio", "resource", "resource_link")


def whole_result(value: Any) -> dict[str, Any] | None:
    """`value` as a tool result, or None where it is bare data."""
    if isinstance(value, dict) and value.get("jsonrpc") == "2.0" and _is_tool_result(value.get("result")):
        value = value["result"]
    if not _is_tool_result(value):
        return None
    # Apps on the official SDK drop a result that has `_meta: null` or `annotations: null`.
    return _without_nulls(value) | {
        "content": [_without_nulls(block) for block in value.get("content") or []]
    }


def error_result(text: str) -> dict[str, Any]:
    return {"isError": True, "content": [{"type": "text", "text": text}]}


def data_of(result: Mapping[str, Any], path: Path) -> Any:
    if "structuredContent" in result:
        return result["structuredContent"]
    text = next((str(block.get("text")) for block in result["content"] if block["type"] == "text"), "")
    with suppress(DesignerError):
        return parse_json(text)
    return app_data(text, path) if BLOCK_START in text else None


def app_data(text: str, path: Path) -> Any:
    """The last APP_DATA block, since a model that corrects itself does so further down."""
    opener = text.rindex(BLOCK_START)
    end = text.find(_BLOCK_END, opener)
    if end < 0:
        raise error_at(f"the APP_DATA block is cut short: it has no {_BLOCK_END}", path, text, opener)
    return parse_json(text, path, opener + len(BLOCK_START), end)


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
