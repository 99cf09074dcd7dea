"""The host's side of LocalBosses, which has no handshake and no replies."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from designer.builder.built import POLLING_ROUTE
from designer.host.adapter import Adapter
from designer.host.events import Call, DelayedMessages, Message, Navigation
from designer.host.playback import PlaybackStep
from designer.host.preset import LOCALBOSSES
from designer.host.records import table
from designer.project.results import data_of

DATA_MESSAGE = "mcp_app_data"


def data_message(data: Any) -> list[Message]:
    return [{"type": DATA_MESSAGE, "data": data}]


class LocalBosses(Adapter):
    name = LOCALBOSSES
    status = "Speaking LocalBosses"
    cue = re.compile(f"{DATA_MESSAGE}|{POLLING_ROUTE}")
    unsupported = "The app never sent ui/initialize, so it gets no tool result."

    def receive(self, message: Any) -> list[Message]:
        if not isinstance(message, dict) or message.get("type") != "mcp_app_action":
            return []
        match message.get("action"), message.get("payload"):
            case "refresh", _:
                return self.deliver()
            case "navigate", {"app": str(app), **rest}:
                self._events.append(Navigation(app, table(rest, "params")))
            case "tool_call", {"tool": str(tool), **rest}:
                self._call(tool, table(rest, "args"))
            # As older grids send a bulk action.
            case "tool_call", {"action": str(tool), **rest}:
                self._call(tool, {"items": rest.get("items", [])})
        return []

    def _call(self, tool: str, arguments: Mapping[str, Any]) -> None:
        self._events.append(Call("tools/call", {"name": tool, "arguments": arguments}))

    def answer_offline(self, call: Call) -> list[Message]:
        """Only the app's own tool has a way back to it: as new data."""
        if call.params["name"] != self.scene.tool:
            return []
        reply = self.scene.reply_to(call.params["name"], call.params["arguments"])
        if reply is None:
            return self.deliver()
        if not (reply.result and reply.result.get("isError")):
            self._events.append(DelayedMessages(reply.delay, data_message(reply.data)))
        return []

    def settle(self, call: Call, result: Mapping[str, Any]) -> list[Message]:
        if call.params["name"] != self.scene.tool or result.get("isError"):
            return []
        return data_message(data_of({"content": [], **result}, Path(self.scene.app.name)))

    def begin_call(self) -> list[Message]:
        return [{"type": "user_message_sent"}]

    def deliver(self) -> list[Message]:
        return data_message(self.scene.data) if self.scene.has_data else []

    def perform(self, step: PlaybackStep) -> list[Message]:
        if step.fixture:
            return data_message(step.fixture.data)
        return self.begin_call() if step.kind == "update" else []


ADAPTER = LocalBosses
