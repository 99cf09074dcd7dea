"""Scripted replies to an app's own tool calls, from a scenario or from the app's replies.json."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.base.json_edit import set_json
from designer.base.parsing import line_of_key, parse_json, pretty_json
from designer.project.results import data_of, error_result, whole_result

MAX_DELAY = 60_000


@dataclass(frozen=True)
class Reply:
    tool: str
    # A call matches when it has at least these.
    arguments: Mapping[str, Any] = field(default_factory=dict)
    data: Any = None
    # The whole tool result, where the reply is more than bare data.
    result: Mapping[str, Any] | None = None
    # In ms.
    delay: int = 0


def contains(whole: Any, part: Any) -> bool:
    """Objects match as a subset, at any depth; everything else must be equal."""
    if isinstance(part, Mapping):
        return isinstance(whole, Mapping) and all(
            key in whole and contains(whole[key], value) for key, value in part.items()
        )
    return bool(whole == part) and isinstance(whole, bool) == isinstance(part, bool)


def find_reply(replies: Iterable[Reply], tool: str, arguments: Mapping[str, Any]) -> Reply | None:
    """The match that names the most arguments; among equals, the first."""
    matches = (reply for reply in replies if reply.tool == tool and contains(arguments, reply.arguments))
    return max(matches, key=lambda reply: len(reply.arguments), default=None)


def load_replies(path: Path, within: Path) -> tuple[Reply, ...]:
    if not exists(path):
        return ()
    text = read_text(path, within)
    value = parse_json(text, path)
    if not isinstance(value, dict):
        raise DesignerError('the replies must be an object: {"replies": [...]}', path, 1)
    return parse_replies(value.get("replies", []), path, text)


def with_reply(path: Path, within: Path, entry: Mapping[str, Any]) -> str:
    """The text of a scenario or a replies file, with one more reply."""
    if not exists(path):
        return pretty_json({"replies": [entry]})
    count, text = len(load_replies(path, within)), read_text(path, within)
    return set_json(text, ("replies", count), entry) if count else set_json(text, ("replies",), [entry])


def parse_replies(entries: Any, path: Path, text: str) -> tuple[Reply, ...]:
    line = line_of_key(text, "replies") if entries != [] else None
    if not isinstance(entries, list):
        raise DesignerError("replies must be a list", path, line)
    for number, entry in enumerate(entries, 1):
        if fault := _fault(entry):
            raise DesignerError(f"reply {number} {fault}", path, line)
    return tuple(_reply(entry, path) for entry in entries)


def _fault(entry: Any) -> str | None:
    if not isinstance(entry, dict) or not isinstance(entry.get("tool"), str):
        return 'must be an object that names its "tool"'
    if not isinstance(entry.get("arguments", {}), dict):
        return "has arguments that are not an object"
    if not isinstance(entry.get("error", ""), str):
        return "has an error that is not text"
    if "error" in entry and "result" in entry:
        return "has both a result and an error; keep one"
    delay = entry.get("delay", 0)
    if type(delay) not in (int, float) or not 0 <= delay <= MAX_DELAY:
        return f"needs a delay from 0 to {MAX_DELAY} ms"
    return None


def _reply(entry: dict[str, Any], path: Path) -> Reply:
    value = error_result(entry["error"]) if "error" in entry else entry.get("result", {})
    result = whole_result(value)
    data = value if result is None else data_of(result, path)
    return Reply(entry["tool"], entry.get("arguments", {}), data, result, int(entry.get("delay", 0)))
