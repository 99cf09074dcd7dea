"""Entries of the message log."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

Sender = Literal["host", "app", "console", "user"]
Level = Literal["info", "warning", "error"]
_LOG_LEVELS: dict[str, Level] = {
    "warning": "warning",
    "error": "error",
    "critical": "error",
    "alert": "error",
    "emergency": "error",
}
_PAYLOAD = re.compile(r'"(?:params|result|error|data|payload)":')


@dataclass(frozen=True)
class Traffic:
    source: Sender
    title: str
    # A message's JSON, or a console line.
    text: str
    level: Level = "info"

    @property
    def gist(self) -> str:
        """The start of the text, past the envelope that every message has."""
        start = self.text[:400]
        if self.source != "console" and (payload := _PAYLOAD.search(start)):
            start = start[payload.end() :].removesuffix("}")
        return " ".join(start.split())


def describe_message(source: Sender, message: Any, text: str, requests: dict[str, str]) -> Traffic:
    """`requests` remembers each request's method, so that its reply can be called by name."""
    if not isinstance(message, dict):
        return Traffic(source, "unknown message", text, "warning")
    ticket = json.dumps(message.get("id"))
    if isinstance(method := message.get("method"), str):
        if "id" in message:
            requests[ticket] = method
        params = message.get("params") if method == "notifications/message" else None
        said = str(params.get("level")) if isinstance(params, dict) else ""
        return Traffic(source, method, text, _LOG_LEVELS.get(said, "info"))
    if "type" in message:
        return Traffic(
            source, " ".join(str(message[key]) for key in ("type", "action") if key in message), text
        )
    if "id" not in message:
        return Traffic(source, "unknown message", text, "warning")
    asked = requests.pop(ticket, f"request {ticket}")
    if "error" in message:
        return Traffic(source, f"error for {asked}", text, "warning")
    return Traffic(source, f"reply to {asked}", text)
