"""The host's side of ChatGPT's `window.openai`. The object itself is web/pages/stand_in/openai.js."""

import json
import re
from collections.abc import Mapping
from typing import Any

from designer.host.adapter import Adapter
from designer.host.app_requests import answer_request, text_of
from designer.host.container import MODAL, container_size, host_context
from designer.host.events import INVALID_PARAMS, METHOD_NOT_FOUND, Call, Event, Message, ModelContext, Refusal
from designer.host.openai_meta import OLDER_MIME_TYPE
from designer.host.playback import PlaybackStep
from designer.host.preset import OPENAI
from designer.host.records import table
from designer.host.resource import MIME_TYPE
from designer.host.scene import Scene
from designer.host.setting import DISPLAY_MODES
from designer.host.view import View

_PREFIX = "openai/"
# The page keeps the files, and a pane has no outward link, so these are only logged.
_LOGGED = ("uploadFile", "selectFiles", "getFileDownloadUrl", "setOpenInAppUrl")


def _set_globals(changed: Message) -> list[Message]:
    return [{"jsonrpc": "2.0", "method": f"{_PREFIX}set_globals", "params": changed}] if changed else []


def _output(result: Mapping[str, Any] | None) -> Message:
    if result is None:
        return {"toolOutput": None, "toolResponseMetadata": None}
    failed = bool(result.get("isError"))
    as_text = None if failed else {"text": text_of(result.get("content") or [])}
    whole = {
        "status": "error" if failed else "success",
        "call_tool_result": {key: part for key, part in result.items() if key != "_meta"},
        "mcp_tool_result": result,
    }
    return {
        "toolOutput": result.get("structuredContent", as_text),
        "toolResponseMetadata": {**whole, **table(result, "_meta")},
    }


class OpenAi(Adapter):
    name = OPENAI
    status = "Speaking window.openai"
    cue = re.compile(r"(?:window|globalThis|self)\??(?:\.openai\b|\[[\"']openai[\"']\])|openai:set_globals")
    unsupported = "The app uses window.openai, so it runs only in ChatGPT. {host} gives it no data."
    mime_types = (MIME_TYPE, OLDER_MIME_TYPE)
    coexists = True

    def __init__(self, scene: Scene, events: list[Event], view: View | None = None) -> None:
        super().__init__(scene, events, view)
        self._told: Message = {}
        self._modal_params: Any = None

    def _context(self) -> Message:
        mode = self.view.display_mode
        context = host_context(self.scene, mode, self.view.reader)
        device = "mobile" if context["platform"] == "mobile" else "desktop"
        params = {"params": self._modal_params} if mode == MODAL and self._modal_params else {}
        return {
            "theme": context["theme"],
            "locale": context.get("locale", "en-US"),
            "displayMode": mode,
            "maxHeight": container_size(self.scene, mode).max_height,
            "safeArea": {"insets": context["safeAreaInsets"]},
            "userAgent": {"device": {"type": device}, "capabilities": context["deviceCapabilities"]},
            "view": {"mode": mode, **params},
        }

    def _globals(self) -> Message:
        scene, self._told = self.scene, self._context()
        call = {"toolInput": None if scene.playback else scene.tool_input}
        output = _output(None if scene.playback else scene.tool_result())
        return self._told | call | output

    def stand_ins(self) -> dict[str, Any]:
        return {"openai": self._globals() | {"widgetState": self.view.saved.value}}

    def start(self) -> list[Message]:
        """The page has had all this from its first script on. An app that only listens hears it now."""
        return _set_globals(self._globals())

    def context_changes(self) -> list[Message]:
        before, self._told = self._told, self._context()
        return _set_globals({key: value for key, value in self._told.items() if before.get(key) != value})

    def begin_call(self) -> list[Message]:
        return _set_globals({"toolInput": self.scene.tool_input})

    def deliver(self) -> list[Message]:
        return _set_globals(_output(self.scene.tool_result()))

    def perform(self, step: PlaybackStep) -> list[Message]:
        if step.fixture:
            return _set_globals(_output(self.scene.result_of(step.fixture.data, step.fixture.result)))
        return _set_globals({"toolInput": step.arguments}) if step.kind in ("input", "update") else []

    def receive(self, message: Any) -> list[Message]:
        method = message.get("method") if isinstance(message, dict) else None
        if not (isinstance(method, str) and method.startswith(_PREFIX)):
            return []
        self.opened = True
        if not isinstance(ticket := message.get("id"), str):
            return []
        return self._answer(Call(method.removeprefix(_PREFIX), dict(table(message, "params")), ticket))

    def _answer(self, call: Call) -> list[Message]:
        params = call.params
        if equivalent := _in_mcp_apps(call):
            return answer_request(self.scene, equivalent, self._events)
        match call.method:
            case "requestDisplayMode" if params.get("mode") in DISPLAY_MODES:
                return self.set_display_mode(params["mode"]) + call.result({"mode": self.view.display_mode})
            case "setWidgetState":
                self._save(params.get("state"))
            case "notifyIntrinsicHeight" if type(params.get("height")) in (int, float):
                self.view.height = params["height"]
            case "requestModal" if params.get("template") in (None, self.scene.resource.uri):
                self.view.display_mode, self._modal_params = MODAL, params.get("params")
            case "requestModal":
                return self._refuse(call, "names another template. Open that app by itself to see it")
            case "requestClose" if self.view.display_mode == MODAL:
                self.view.display_mode = "inline"
            case "requestClose":
                self.view.closed = True
            case "requestDisplayMode":
                return self._refuse(call, f"needs a mode: {', '.join(DISPLAY_MODES)}")
            case "notifyIntrinsicHeight":
                return self._refuse(call, "needs a number")
            case "requestCheckout":
                return self._refuse(call, "cannot be previewed, because the preview takes no payments")
            case name if name not in _LOGGED:
                return call.error(METHOD_NOT_FOUND, f"window.openai has no {name}")
        return self.context_changes() + call.result({})

    def _refuse(self, call: Call, cause: str) -> list[Message]:
        self._events.append(Refusal(text := f"window.openai.{call.method} {cause}"))
        return call.error(INVALID_PARAMS, text)

    def _save(self, state: Any) -> None:
        """The model sees the state too, or only its `modelContent` where it is split."""
        self.view.saved.value = state
        is_split = isinstance(state, dict) and state.keys() & {"modelContent", "privateContent"}
        if seen := state.get("modelContent") if is_split else state:
            text = seen if isinstance(seen, str) else json.dumps(seen, indent=2, ensure_ascii=False)
            self._events.append(ModelContext(text))


def _in_mcp_apps(call: Call) -> Call | None:
    params = call.params
    match call.method:
        case "callTool":
            return Call("tools/call", params, call.id)
        case "sendFollowUpMessage":
            content = [{"type": "text", "text": params.get("prompt")}]
            return Call("ui/message", {"role": "user", "content": content}, call.id)
        case "openExternal":
            return Call("ui/open-link", {"url": params.get("href")}, call.id)
    return None


ADAPTER = OpenAi
