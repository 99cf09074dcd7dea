"""A message as JSON. A tool result holds its fixture twice, but a large one is encoded and sent only once."""

import json
import os
from typing import Any, NamedTuple

from designer.host.events import Message
from designer.project.fixtures import Fixture

# In characters.
_LARGE = 20_000
# As deep as `params.content.0.text`.
_DEPTH = 4


class MessageText(NamedTuple):
    whole: str
    # The details of a `post` command: see pages/protocol.d.ts.
    post: dict[str, Any]


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def message_text(message: Message, fixture: Fixture | None) -> MessageText:
    if (
        not fixture
        or fixture.result
        or len(fixture.text) < _LARGE
        or not isinstance(fixture.data, dict | list)
    ):
        return MessageText(text := _compact(message), {"json": text})
    mark = os.urandom(16).hex()
    marks = {id(fixture.data): f"{mark} data", id(fixture.as_json): f"{mark} text"}
    envelope = _compact(_marked(message, marks, _DEPTH))
    if mark not in envelope:
        return MessageText(envelope, {"json": envelope})
    whole = envelope.replace(f'"{mark} data"', fixture.as_json)
    if (text_mark := f'"{mark} text"') in envelope:
        whole = whole.replace(text_mark, _compact(fixture.as_json))
    return MessageText(whole, {"json": fixture.as_json, "envelope": envelope, "mark": mark})


def _marked(value: Any, marks: dict[int, str], depth: int) -> Any:
    if id(value) in marks:
        return marks[id(value)]
    if depth and isinstance(value, dict):
        return {key: _marked(each, marks, depth - 1) for key, each in value.items()}
    if depth and isinstance(value, list):
        return [_marked(each, marks, depth - 1) for each in value]
    return value
