"""The host's side of MCP-UI's own protocol, which came before MCP Apps."""

import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit, urlunsplit

from designer.host.adapter import Adapter
from designer.host.app_requests import answer_request
from designer.host.container import container_size, host_context
from designer.host.events import METHOD_NOT_FOUND, Call, ChatMessage, Event, Message, Refusal
from designer.host.playback import PlaybackStep
from designer.host.records import table
from designer.host.scene import Scene
from designer.host.view import View

_ACTIONS = ("tool", "prompt", "link", "intent", "notify", "ui-request-data")
_ASKS_FOR_DATA = ("ui-lifecycle-iframe-ready", "ui-request-render-data")
_RESIZE = "ui-size-change"
_URL_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>html, body, iframe {{ display: block; width: 100%; height: 100%; margin: 0; border: 0; }}</style>
<iframe title="{title}" src="{address}"></iframe>
<script>
// Passes MCP-UI messages between the host and the page, which may miss what comes before it has loaded.
const frame = document.querySelector("iframe");
addEventListener("message", ({{ source, data }}) => {{
  (source === parent ? frame.contentWindow : parent).postMessage(data, "*");
}});
frame.addEventListener("load", () => parent.postMessage({{ type: "ui-lifecycle-iframe-ready" }}, "*"));
</script>
"""


def url_page(url: str) -> str:
    """The app for a `text/uri-list` resource: its address in a frame, as MCP-UI's client shows it."""
    parts = urlsplit(url)
    address = urlunsplit(
        parts._replace(query="&".join(filter(None, [parts.query, "waitForRenderData=true"])))
    )
    return _URL_PAGE.format(title=html.escape(parts.hostname or "App"), address=html.escape(address))


@dataclass(frozen=True)
class _Action(Call):
    """Its id is the message's `messageId`. One that has none takes no reply."""

    def _response(self, **payload: Any) -> list[Message]:
        payload |= {"messageId": self.id}
        return (
            []
            if self.id is None
            else [{"type": "ui-message-response", "messageId": self.id, "payload": payload}]
        )

    def result(self, result: Mapping[str, Any]) -> list[Message]:
        return self._response(response=result)

    def error(self, code: int, text: str) -> list[Message]:
        return self._response(error={"code": code, "message": text})


class McpUi(Adapter):
    name = "mcp-ui"
    status = "Speaking MCP-UI"
    cue = re.compile(r"ui-(?:lifecycle-iframe-|request-render-data|size-change\b|message-response)")
    unsupported = (
        "The app speaks only MCP-UI's older protocol, so {host} gives it no data. "
        "Add the MCP Apps adapter of @mcp-ui/server."
    )
    mime_types = ("text/html", "text/uri-list")

    def __init__(self, scene: Scene, events: list[Event], view: View | None = None) -> None:
        super().__init__(scene, events, view)
        self._told: Message = {}

    def _context(self) -> Message:
        mode = self.view.display_mode
        context = host_context(self.scene, mode, self.view.reader)
        limit = container_size(self.scene, mode).max_height
        # MCP-UI has no keys of its own for a device, so a phone is told of in those of MCP Apps.
        phone = ("platform", "deviceCapabilities", "safeAreaInsets") if self.scene.device.touch else ()
        shared = {key: context[key] for key in ("theme", "locale", "displayMode", *phone) if key in context}
        return shared | ({"maxHeight": limit} if limit else {})

    def _render_data(self, arguments: Any, result: Mapping[str, Any] | None) -> list[Message]:
        self._told = self._context()
        data = {**table(self.scene.resource.meta, "mcpui.dev/ui-initial-render-data"), **self._told}
        data["toolInput"] = arguments
        if result is not None:
            data["toolOutput"] = result.get("structuredContent", result)
        return [{"type": "ui-lifecycle-iframe-render-data", "payload": {"renderData": data}}]

    def deliver(self) -> list[Message]:
        return self._render_data(
            self.scene.tool_input, None if self.scene.playback else self.scene.tool_result()
        )

    def begin_call(self) -> list[Message]:
        """The protocol has no word for a call that is under way."""
        return []

    def perform(self, step: PlaybackStep) -> list[Message]:
        if step.fixture:
            return self._render_data(
                step.fixture.input, self.scene.result_of(step.fixture.data, step.fixture.result)
            )
        return self._render_data(step.arguments, None) if step.kind == "input" else []

    def context_changes(self) -> list[Message]:
        return self.deliver() if self._told and self._told != self._context() else []

    def receive(self, message: Any) -> list[Message]:
        kind = message.get("type") if isinstance(message, dict) else None
        if kind not in (*_ACTIONS, *_ASKS_FOR_DATA, _RESIZE):
            return []
        self.opened = True
        payload, ticket = table(message, "payload"), message.get("messageId")
        echo = {"messageId": ticket} if isinstance(ticket, str | int) else {}
        if kind in _ASKS_FOR_DATA:
            return [one | echo for one in self.deliver()]
        if kind == _RESIZE:
            self.view.height = (
                height if type(height := payload.get("height")) in (int, float) else self.view.height
            )
            return []
        # MCP-UI's client has the id at the top, and its server's adapters read it in the payload.
        received = [{"type": "ui-message-received", **echo, "payload": echo}] if echo else []
        return received + self._act(kind, payload, echo.get("messageId"))

    def _act(self, kind: str, payload: Mapping[str, Any], ticket: str | int | None) -> list[Message]:
        def ask(method: str, **params: Any) -> list[Message]:
            return answer_request(self.scene, _Action(method, params, ticket), self._events)

        action = _Action(kind, {}, ticket)
        match kind:
            case "tool":
                return ask("tools/call", name=payload.get("toolName"), arguments=payload.get("params") or {})
            case "prompt":
                return ask(
                    "ui/message", role="user", content=[{"type": "text", "text": payload.get("prompt")}]
                )
            case "link":
                return ask("ui/open-link", url=payload.get("url"))
            case "intent":
                params = json.dumps(payload.get("params") or {}, ensure_ascii=False)
                self._events.append(ChatMessage(f"Intent {payload.get('intent')}: {params}"))
            case "ui-request-data":
                self._events.append(
                    Refusal(text := f"it has no data of the type {payload.get('requestType')!r}")
                )
                return action.error(METHOD_NOT_FOUND, text)
        return action.result({})


ADAPTER = McpUi
