"""Reads and adds to a file of cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text
from designer.base.json_edit import locate, set_json
from designer.base.parsing import error_at, parse_json, pretty_json
from designer.evals.tools import ProjectTools
from designer.evals.turns import History, Turn
from designer.models.client import WRONG_SHAPE
from designer.models.messages import Json, ToolCall, calls_in

CASES_FILE = "evals/cases.json"
MAX_CASES = 2000


@dataclass(frozen=True)
class Case:
    prompt: str
    expected: tuple[ToolCall, ...]
    history: History = ()
    context: str = ""
    # The model that drafted it.
    written_by: str = ""


def load_cases(file: Path, within: Path | None, tools: ProjectTools) -> list[Case]:
    if not exists(file):
        raise DesignerError("there are no cases yet. Write some, or let the model do so with --draft", file)
    text, cases = read_text(file, within), []
    for at, entry in enumerate(_entries(text, file)):
        try:
            cases.append(parse_case(entry, tools))
        except DesignerError as error:
            raise error_at(f"case {at + 1}: {error}", file, text, locate(text, (at,))[-1].start) from None
    if not cases:
        raise DesignerError("the list has no cases", file)
    return cases


def parse_case(entry: Any, tools: ProjectTools) -> Case:
    if not isinstance(entry, dict) or not _text(entry, "prompt").strip():
        raise DesignerError('a case is an object with a "prompt"')
    if "expected" not in entry:
        raise DesignerError('"expected" is missing. Write [] if no tool should be called')
    expected = _calls(entry["expected"])
    for call in expected:
        tools.require(call.tool)
    if not isinstance(history := entry.get("history") or [], list):
        raise DesignerError('"history" must be a list')
    turns = tuple(map(_earlier_turn, history))
    return Case(entry["prompt"], expected, turns, _text(entry, "context"), _text(entry, "written_by"))


def case_of(turn: Turn, history: Sequence[Turn]) -> Json:
    """It expects what the model did."""
    more = {"context": turn.context, "history": [earlier.as_json() for earlier in history]}
    case = {"prompt": turn.prompt, "expected": [call.as_json() for call in turn.calls]}
    return case | {key: value for key, value in more.items() if value}


def saved_entries(file: Path, within: Path | None) -> list[Any]:
    return _entries(read_text(file, within), file) if exists(file) else []


def with_cases(file: Path, within: Path | None, new: Sequence[Json]) -> str:
    """The file's text with these at its end. The rest stays as it was written."""
    if not (count := len(saved_entries(file, within))):
        return pretty_json(list(new))
    text = read_text(file, within)
    for at, entry in enumerate(new, count):
        text = set_json(text, (at,), entry)
    return text


def _entries(text: str, file: Path) -> list[Any]:
    if not isinstance(entries := parse_json(text, file), list):
        raise DesignerError("this must be a list of cases", file, 1)
    if len(entries) > MAX_CASES:
        raise DesignerError(f"there are more than the limit of {MAX_CASES:,} cases", file)
    return entries


def _text(entry: Json, key: str) -> str:
    if not isinstance(value := entry.get(key) or "", str):
        raise DesignerError(f'"{key}" must be text')
    return value


def _calls(written: Any) -> tuple[ToolCall, ...]:
    if not isinstance(written, list) or not all(
        isinstance(one, dict) and _text(one, "tool") and isinstance(one.get("arguments") or {}, dict)
        for one in written
    ):
        raise DesignerError('calls are written as a list, such as [{"tool": "list-orders", "arguments": {}}]')
    return tuple(ToolCall(one["tool"], one.get("arguments") or {}) for one in written)


def _earlier_turn(entry: Any) -> Turn | Json:
    """A turn as the window saves it, or a chat message."""
    if isinstance(entry, str):
        return Turn(entry)
    if isinstance(entry, dict) and "prompt" in entry:
        called = entry.get("called") or entry.get("expected") or []
        calls, results = list(_calls(called)), [one.get("result", "") for one in called]
        texts = [one if isinstance(one, str) else pretty_json(one) for one in results]
        return Turn(_text(entry, "prompt"), _text(entry, "context"), calls, texts, _text(entry, "answer"))
    if not isinstance(entry, dict) or entry.get("role") not in ("user", "assistant", "tool", "system"):
        raise DesignerError('each turn in "history" needs a "prompt", or a "role" and its "content"')
    try:
        calls_in(entry)
    except WRONG_SHAPE:
        raise DesignerError('the "tool_calls" in "history" are not as OpenAI writes them') from None
    return entry | {"content": _text(entry, "content")}
