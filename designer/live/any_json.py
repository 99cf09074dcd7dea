"""Lets a server's structured content be any JSON, under every version of the protocol.

Under the older versions the SDK refuses all but an object, and with it the whole result or list of tools.
So such a value passes its validation inside an object, and is taken out afterwards.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from designer.live.tools import Json

_KEY = "mcp-designer/value"


async def wrap_values(message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
    """Middleware for the SDK's client."""
    answer = await call_next(message)
    if message.method == "tools/call" and not isinstance(answer.get("structuredContent"), dict | None):
        return answer | {"structuredContent": {_KEY: answer["structuredContent"]}}
    if message.method == "tools/list" and isinstance(answer.get("tools"), list):
        return answer | {"tools": list(map(_with_object_schema, answer["tools"]))}
    return answer


def _with_object_schema(tool: Any) -> Any:
    schema = tool.get("outputSchema") if isinstance(tool, dict) else None
    if isinstance(schema, dict) and schema.get("type") != "object":
        return tool | {"outputSchema": {"type": "object", _KEY: schema}}
    return tool


def unwrapped(answer: Json) -> Json:
    """A tool's result or a list of tools, as the server sent it."""
    places = [(answer, "structuredContent"), *((tool, "outputSchema") for tool in answer.get("tools", []))]
    for holder, key in places:
        if isinstance(holder.get(key), dict) and _KEY in holder[key]:
            holder[key] = holder[key][_KEY]
    return answer
