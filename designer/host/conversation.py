"""The server of a standalone chat page, played from its fixture, and the user who types to it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from designer.host.scene import SAMPLE_ERROR, Scene

CONFIG_FILE = "/local.config.js"
_ROUTES = ("/chat", "/conversations")
_CONVERSATION_ID = "preview-1"
_FOLLOW_UP = "Can you tell me more?"
_NO_SCRIPT = {"question": "What can you help me with?", "answer": "The fixture has no turns to answer with."}
# In ms between the pieces of an answer that the designer asked for, and how many pieces there are at most.
_PACE, _MAX_PIECES = 30, 200

Ending = Literal["done", "half", "silent", "error"]


@dataclass(frozen=True)
class HttpReply:
    status: int
    content_type: str
    chunks: tuple[str, ...]
    stays_open: bool = False
    pace: int = 0


def chat_route(method: str, url: str) -> str | None:
    """Whatever server the page was built for."""
    path = urlsplit(url).path.rstrip("/")
    return next((route for route in _ROUTES if method == "POST" and path.endswith(route)), None)


class Conversation:
    def __init__(self, scene: Scene) -> None:
        data = scene.scenario.data if scene.scenario else None
        script = data if isinstance(data, dict) else {}
        turns = script.get("turns")
        self._turns = [turn for turn in turns if isinstance(turn, dict)] if isinstance(turns, list) else []
        self._error = str(script.get("error") or SAMPLE_ERROR)
        # A real server is asked only what the designer types.
        self._to_type = [] if scene.setting.chat_server else self._script(scene.cell.state)
        self._typed: tuple[dict[str, Any], Ending] | None = None
        self._answered = 0

    def _script(self, state: str) -> list[tuple[dict[str, Any], Ending]]:
        if state == "empty" or (state == "data" and not self._turns):
            return []
        turns = self._turns or [_NO_SCRIPT]
        if state in ("loading", "error"):
            return [(turns[0], "silent" if state == "loading" else "error")]
        if state == "updating" and len(turns) == 1:
            turns = [turns[0], turns[0] | {"question": _FOLLOW_UP}]
        *earlier, last = turns
        finished: list[tuple[dict[str, Any], Ending]] = [(turn, "done") for turn in earlier]
        return [*finished, (last, "half" if state == "updating" else "done")]

    @property
    def waiting(self) -> bool:
        """Whether a question was typed that the page has not sent."""
        return self._typed is not None

    def next_question(self) -> str | None:
        if self._typed or not self._to_type:
            return None
        self._typed = self._to_type.pop(0)
        return str(self._typed[0].get("question") or "").strip() or _FOLLOW_UP

    def reply(self, route: str, body: str) -> HttpReply:
        if route == "/conversations":
            return _json_reply(200, {"conversation_id": _CONVERSATION_ID})
        request: Any = None
        with suppress(ValueError, RecursionError):
            request = json.loads(body)
        if not isinstance(request, dict) or not isinstance(request.get("question"), str):
            return _json_reply(400, {"error": "The request needs a JSON body with a question."})
        scripted, self._typed = self._typed, None
        turn, ending = scripted or (self._turn_for(request["question"]), "done")
        if ending == "error":
            return _json_reply(500, {"error": self._error})
        self._answered += 1
        chunks = [f"data: {json.dumps(event, ensure_ascii=False)}\n\n" for event in _events(turn, ending)]
        if scripted:
            return HttpReply(200, "text/event-stream", ("".join(chunks),), stays_open=ending != "done")
        return HttpReply(200, "text/event-stream", tuple(chunks), pace=_PACE)

    def _turn_for(self, question: str) -> dict[str, Any]:
        turns, asked = self._turns or [_NO_SCRIPT], question.strip().casefold()
        same = (turn for turn in turns if str(turn.get("question")).strip().casefold() == asked)
        return next(same, turns[self._answered % len(turns)])


def _json_reply(status: int, body: dict[str, str]) -> HttpReply:
    return HttpReply(status, "application/json", (json.dumps(body),))


def _events(turn: dict[str, Any], ending: Ending) -> list[dict[str, Any]]:
    if ending == "silent":
        return []
    words = re.findall(r"\s*\S{1,12}|\s+$", str(turn.get("answer") or ""))
    if ending == "half":
        words = words[: (len(words) + 1) // 2]
    size = len(words) // _MAX_PIECES + 1
    events = [{"type": "sources", "sources": turn.get("sources") or []}]
    events += [{"type": "delta", "text": "".join(words[at : at + size])} for at in range(0, len(words), size)]
    return events if ending == "half" else [*events, {"type": "done", "conversation_id": _CONVERSATION_ID}]
