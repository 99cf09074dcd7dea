"""One loaded app talking to one host. Each method returns the messages to post to the app."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from designer.builder.built import POLLING_ROUTE
from designer.host.conversation import Conversation
from designer.host.events import Call, DelayedMessages, Event, Message
from designer.host.handshake import INITIALIZE, is_opening
from designer.host.localbosses import DATA_MESSAGE, LocalBosses, data_message
from designer.host.mcp_apps import McpApps
from designer.host.offline_server import answer_offline
from designer.host.preset import LOCALBOSSES, MCP_APPS, STANDALONE
from designer.host.scene import Scene
from designer.project.results import data_of

_NOTIFICATIONS, _CONTEXT_CHANGE = "ui/notifications/", "host-context-changed"
_TIMERS = {"setTimeout", "setInterval"}
# A literal delay after a function's body or name. Longer ones are for polling and retries, not for drawing.
_DELAY = re.compile(r"(?:[})]|setTimeout\(\s*[\w.$]+)\s*,\s*(\d{3,4})\s*\)")
_USUAL_DELAY, _LONGEST_DELAY = 450, 2000
_TELLING_WORDS = {INITIALIZE, _NOTIFICATIONS, _CONTEXT_CHANGE, DATA_MESSAGE, POLLING_ROUTE}
_UNSENT = "A question was typed into the page's textarea and Enter was pressed, but no POST /chat followed."


class Session:
    def __init__(self, scene: Scene, *, has_server: bool = False) -> None:
        """With a server, the app's calls come out among the events, and `settle` takes their results."""
        self.scene = scene
        self.loaded = False
        self.conversation = Conversation(scene) if scene.app.standalone else None
        self._has_server = has_server
        self._events: list[Event] = []
        self._mcp = McpApps(scene, self._events)
        self._localbosses = LocalBosses(scene, self._events)
        self.tried_handshake = False
        self._polled = False
        self._updating_sent = False
        self._mentions = set(_read_source(scene.app.html)[0])
        # How long, in ms, the app may put off its drawing.
        self.timer_delay = 0
        self.read_source(scene.app.foreign_script)

    def read_source(self, code: str) -> None:
        """What an app's code mentions tells how long to wait for it, and what it failed to send."""
        words, delay = _read_source(code)
        self._mentions |= words
        self.timer_delay = max(self.timer_delay, delay)

    @property
    def protocol(self) -> str:
        if self.conversation:
            return STANDALONE
        offered = self.scene.preset.protocols
        return MCP_APPS if self._mcp.opened or LOCALBOSSES not in offered else LOCALBOSSES

    @property
    def _peer(self) -> McpApps | LocalBosses:
        return self._mcp if self.protocol == MCP_APPS else self._localbosses

    @property
    def connected(self) -> bool:
        return self._mcp.initialized if self.protocol == MCP_APPS else self.loaded

    @property
    def reported_height(self) -> float | None:
        return self._mcp.height

    @property
    def display_mode(self) -> str:
        return self._mcp.display_mode

    @property
    def waiting(self) -> bool:
        """Whether the app is expected to take a step before it can have its data."""
        if self.conversation:
            return self.conversation.waiting
        if self._mcp.opened:
            return self._mcp.waiting
        if MCP_APPS in self.scene.preset.protocols and INITIALIZE in self._mentions:
            return True
        only_polls = POLLING_ROUTE in self._mentions and DATA_MESSAGE not in self._mentions
        return only_polls and self.scene.has_data and not self._polled

    @property
    def reads_data(self) -> bool:
        return bool(self._mentions)

    @property
    def follows_scheme(self) -> bool:
        """An app that reads the theme only from the handshake must be loaded again to show another."""
        if self.conversation:
            return False
        return self.protocol == LOCALBOSSES or _CONTEXT_CHANGE in self._mentions

    @property
    def handshake_fault(self) -> str | None:
        """To be read once the app has had its time."""
        if self.conversation:
            return _UNSENT if self.conversation.waiting else None
        if self._mcp.opened or self._mcp.fault:
            return self._mcp.fault
        hears_localbosses = self._polled or bool(self._mentions & {DATA_MESSAGE, POLLING_ROUTE})
        expects_mcp = self.tried_handshake or bool(self._mentions & {INITIALIZE, _NOTIFICATIONS})
        if self.protocol == LOCALBOSSES and (hears_localbosses or not expects_mcp):
            return None
        if MCP_APPS in self.scene.preset.protocols:
            return f"The app never sent {INITIALIZE}, so it gets no tool result."
        return f"The app speaks only MCP Apps. This host never answers {INITIALIZE}; it sends {DATA_MESSAGE}."

    def take_events(self) -> list[Event]:
        events = self._events[:]
        self._events.clear()
        return events

    def receive(self, message: Any) -> list[Message]:
        if self.conversation:
            return []
        if is_opening(message):
            self.tried_handshake, self._updating_sent = True, False
        was_initialized = self._mcp.initialized
        replies = self._mcp.receive(message) if MCP_APPS in self.scene.preset.protocols else []
        if self.protocol == LOCALBOSSES:
            replies += self._localbosses.receive(message)
        elif self._mcp.initialized and not was_initialized:
            self._perform()
        if not self._has_server and self._events and isinstance(call := self._events[-1], Call):
            self._events.pop()
            replies += self._answer_offline(call)
        return replies

    def _answer_offline(self, call: Call) -> list[Message]:
        if call.id is None:
            return self._localbosses.answer_offline(call)
        return answer_offline(self.scene, call, self._events)

    def settle(self, call: Call, result: Mapping[str, Any]) -> list[Message]:
        """Takes the server's result for a call."""
        if call.id is None and call.params["name"] == self.scene.tool and not result.get("isError"):
            return data_message(data_of({"content": [], **result}, Path(self.scene.app.name)))
        return call.result(result)

    def set_display_mode(self, mode: str) -> list[Message]:
        return self._mcp.set_display_mode(mode)

    def page_loaded(self) -> list[Message]:
        self.loaded = True
        if self.protocol != LOCALBOSSES:
            return []
        self._perform()
        return [] if self.scene.playback else self._localbosses.deliver()

    def _perform(self) -> None:
        steps = self.scene.playback.steps if self.scene.playback else ()
        for step, due in zip(steps, accumulate(step.delay for step in steps), strict=True):
            self._events.append(DelayedMessages(due, self._peer.perform(step), step.label))

    def follow_up(self) -> list[Message]:
        """The second half of `updating`, to be sent once the data has been drawn."""
        if self.scene.cell.state != "updating" or self._updating_sent or not self.connected:
            return []
        if self.conversation or self.scene.playback:
            return []
        self._updating_sent = True
        return self._peer.begin_call()

    def poll(self) -> str | None:
        """The body for the polling route; None for "not yet"."""
        self._polled = True
        has_data = self.scene.has_data and not self.scene.playback
        return json.dumps(self.scene.data, ensure_ascii=False) if has_data else None

    def change_scene(self, scene: Scene) -> list[Message]:
        """For a new scheme, width or data in the same state."""
        new_data = scene.fixture != self.scene.fixture
        self.scene = self._localbosses.scene = scene
        messages = self._mcp.change_scene(scene)
        if new_data and self.connected:
            self._updating_sent = False
            messages += self._peer.deliver() + self.follow_up()
        return messages

    def teardown(self) -> list[Message]:
        return self._mcp.teardown()


@lru_cache(maxsize=8)
def _read_source(code: str) -> tuple[frozenset[str], int]:
    words = frozenset(word for word in _TELLING_WORDS if word in code)
    if not any(timer in code for timer in _TIMERS):
        return words, 0
    delays = (int(delay) for delay in _DELAY.findall(code))
    return words, max([_USUAL_DELAY, *(delay for delay in delays if delay <= _LONGEST_DELAY)])
