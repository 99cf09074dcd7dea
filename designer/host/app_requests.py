"""Checks and answers the requests that an app makes of an MCP Apps host."""

import json
from typing import Any

from designer.host.downloads import is_web_link, read_downloads
from designer.host.events import (
    INVALID_PARAMS,
    METHOD_NOT_FOUND,
    Call,
    ChatMessage,
    Event,
    Message,
    ModelContext,
    NeedsConsent,
    OpenLink,
    Refusal,
    SaveFiles,
)
from designer.host.message_schema import require_content
from designer.host.navigation import read_navigation
from designer.host.scene import Scene

# The capability that a host must have announced.
_NEEDS = {
    "tools/call": "serverTools",
    "resources/read": "serverResources",
    "resources/list": "serverResources",
    "ui/message": "message",
    "ui/open-link": "openLinks",
    "ui/update-model-context": "updateModelContext",
    "ui/download-file": "downloadFile",
}


def answer_request(scene: Scene, call: Call, events: list[Event]) -> list[Message]:
    """A request that is for the server, or for the user, goes among the events and has no answer yet."""

    def refuse(code: int, text: str) -> list[Message]:
        events.append(Refusal(text, malformed=code == INVALID_PARAMS))
        return call.error(code, text)

    if call.method == "ping":
        return call.result({})
    if call.method not in _NEEDS:
        return call.error(METHOD_NOT_FOUND, f"Method not found: {call.method}")
    if _NEEDS[call.method] not in scene.preset.capabilities:
        return refuse(METHOD_NOT_FOUND, f"{scene.preset.title} does not offer {call.method}")
    try:
        caused = _events_of(scene, call)
    except ValueError as fault:
        return refuse(INVALID_PARAMS, f"{call.method} {fault}")
    events += caused
    return [] if isinstance(caused[0], Call | NeedsConsent) else call.result({})


def _events_of(scene: Scene, call: Call) -> list[Event]:
    params = call.params
    match call.method:
        case "tools/call":
            if not isinstance(name := params.get("name"), str):
                raise ValueError("needs a name")
            if not isinstance(params.get("arguments", {}), dict):
                raise ValueError("needs its arguments as an object")
            if not scene.resource.lets_apps_call(name):
                raise ValueError(f'cannot reach {name}: its visibility lacks "app"')
        case "resources/read" if not isinstance(params.get("uri"), str):
            raise ValueError("needs a uri")
        case "ui/message":
            if params.get("role") != "user" or not isinstance(params.get("content"), list):
                raise ValueError('needs role "user" and an array as content')
            require_content(
                {"content": params["content"]}, scene.preset.capabilities["message"], scene.preset.title
            )
            text = text_of(params["content"])
            return [ChatMessage(text), *filter(None, [read_navigation(text)])]
        case "ui/update-model-context":
            text = _context_text(params)
            require_content(params, scene.preset.capabilities["updateModelContext"], scene.preset.title)
            return [ModelContext(text)]
        case "ui/open-link":
            if not isinstance(url := params.get("url"), str):
                raise ValueError("needs a url")
            if not is_web_link(url):
                raise ValueError("opens only http, https and mailto addresses")
            return [NeedsConsent(call, OpenLink(url))]
        case "ui/download-file":
            return [NeedsConsent(call, SaveFiles(read_downloads(params.get("contents"))))]
    return [call]


def text_of(blocks: list[Any]) -> str:
    """Content blocks as a reader of the chat would see them."""
    return "\n".join(
        str(block.get("text", "")) if block.get("type") == "text" else f"[{block.get('type')}]"
        for block in blocks
        if isinstance(block, dict)
    )


def _context_text(params: Message) -> str:
    content, structured = params.get("content", []), params.get("structuredContent", {})
    if not isinstance(content, list) or not isinstance(structured, dict):
        raise ValueError("needs content as an array, and structuredContent as an object")
    parts = [text_of(content), json.dumps(structured, indent=2, ensure_ascii=False) if structured else ""]
    return "\n".join(filter(None, parts))
