"""A conversation in one form, OpenAI's, and each provider's way of sending and answering it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from designer.base.parsing import parse_json

Json = dict[str, Any]
# Anthropic requires a limit.
_MAX_TOKENS = 8192


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: Json
    id: str = ""

    def as_json(self) -> Json:
        return {"tool": self.tool, "arguments": self.arguments}


@dataclass(frozen=True)
class Answer:
    text: str
    calls: tuple[ToolCall, ...] = ()
    cut_short: bool = False


def assistant_message(text: str, calls: Sequence[ToolCall]) -> Json:
    written = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.tool, "arguments": json.dumps(call.arguments, ensure_ascii=False)},
        }
        for call in calls
    ]
    return {"role": "assistant", "content": text} | ({"tool_calls": written} if written else {})


def calls_in(message: Json) -> tuple[ToolCall, ...]:
    """Like the other readers here, it raises whatever Python does on a wrong shape."""
    return tuple(
        _call(one["function"]["name"], one["function"].get("arguments"), one.get("id"))
        for one in message.get("tool_calls") or ()
    )


def _call(name: Any, arguments: Any, call_id: Any) -> ToolCall:
    given = parse_json(arguments) if isinstance(arguments, str) and arguments.strip() else arguments or {}
    if not (name and isinstance(name, str) and isinstance(given, dict)):
        raise ValueError("a tool call needs a name and an object of arguments")
    return ToolCall(name, given, str(call_id or ""))


def _text(content: Any) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    return "".join(block["text"] for block in content if block["type"] == "text")


def openai_request(messages: Sequence[Json], tools: Sequence[Json]) -> Json:
    functions = [{"type": "function", "function": tool} for tool in tools]
    return {"messages": messages} | ({"tools": functions} if tools else {})


def openai_answer(body: Json) -> Answer:
    choice = body["choices"][0]
    message, reason = choice["message"], choice.get("finish_reason")
    calls = calls_in(message)
    if not message or (reason == "tool_calls" and not calls):
        raise ValueError("the message is missing")
    return Answer(_text(message.get("content")), calls, reason in ("length", "content_filter"))


def anthropic_request(messages: Sequence[Json], tools: Sequence[Json]) -> Json:
    turns: list[Json] = []
    for message in (one for one in messages if one["role"] != "system"):
        text, role = _text(message.get("content")), "assistant" if message["role"] == "assistant" else "user"
        blocks: list[Json] = [{"type": "text", "text": text}] if text.strip() else []
        if message["role"] == "tool":
            blocks = [{"type": "tool_result", "tool_use_id": message.get("tool_call_id"), "content": text}]
        blocks += [
            {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.arguments}
            for call in calls_in(message)
        ]
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += blocks
        elif blocks:
            turns.append({"role": role, "content": blocks})
    optional = {
        "system": "\n\n".join(_text(one["content"]) for one in messages if one["role"] == "system"),
        "tools": [
            {"name": tool["name"], "description": tool["description"], "input_schema": tool["parameters"]}
            for tool in tools
        ],
    }
    return {"messages": turns, "max_tokens": _MAX_TOKENS} | {k: v for k, v in optional.items() if v}


def anthropic_answer(body: Json) -> Answer:
    uses = (block for block in body["content"] if block["type"] == "tool_use")
    calls = tuple(_call(use["name"], use["input"], use["id"]) for use in uses)
    return Answer(_text(body["content"]), calls, body.get("stop_reason") == "max_tokens")
