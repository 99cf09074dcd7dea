"""One loaded app talking to one host. Each method returns the messages to post to the app."""

import json
import re
from functools import lru_cache
from typing import Any

from designer.builder.built import POLLING_ROUTE
from designer.host.handshake import INITIALIZE, is_opening
from designer.host.localbosses import DATA_MESSAGE, LocalBosses
from designer.host.mcp_apps import McpApps, Message
from designer.host.preset import LOCALBOSSES, MCP_APPS
from designer.host.scene import Scene

_NOTIFICATIONS, _CONTEXT_CHANGE = "ui/notifications/", "host-context-changed"
_TIMERS = {"setTimeout", "setInterval"}
# A literal delay after a function's body or name. Longer ones are for polling and retries, not for drawing.
_DELAY = re.compile(r"(?:[})]|setTimeout\(\s*[\w.$]+)\s*,\s*(\d{3,4})\s*\)")
_USUAL_DELAY, _LONGEST_DELAY = 450, 2000
_TELLING_WORDS = {INITIALIZE, _NOTIFICATIONS, _CONTEXT_CHANGE, DATA_MESSAGE, POLLING_ROUTE}


class Session:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.loaded = False
        self._mcp = McpApps(scene)
        self._localbosses = LocalBosses(scene)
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
    def waiting(self) -> bool:
        """Whether the app is expected to take a step before it can have its data."""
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
        return self.protocol == LOCALBOSSES or _CONTEXT_CHANGE in self._mentions

    @property
    def handshake_fault(self) -> str | None:
        """To be read once the app has had its time."""
        if self._mcp.opened or self._mcp.fault:
            return self._mcp.fault
        hears_localbosses = self._polled or bool(self._mentions & {DATA_MESSAGE, POLLING_ROUTE})
        expects_mcp = self.tried_handshake or bool(self._mentions & {INITIALIZE, _NOTIFICATIONS})
        if self.protocol == LOCALBOSSES and (hears_localbosses or not expects_mcp):
            return None
        if MCP_APPS in self.scene.preset.protocols:
            return f"The app never sent {INITIALIZE}, so it gets no tool result."
        return f"The app speaks only MCP Apps. This host never answers {INITIALIZE}; it sends {DATA_MESSAGE}."

    def receive(self, message: Any) -> list[Message]:
        if is_opening(message):
            self.tried_handshake, self._updating_sent = True, False
        replies = self._mcp.receive(message) if MCP_APPS in self.scene.preset.protocols else []
        return replies + (self._localbosses.receive(message) if self.protocol == LOCALBOSSES else [])

    def page_loaded(self) -> list[Message]:
        self.loaded = True
        return self._localbosses.deliver() if self.protocol == LOCALBOSSES else []

    def follow_up(self) -> list[Message]:
        """The second half of `updating`, to be sent once the data has been drawn."""
        if self.scene.cell.state != "updating" or self._updating_sent or not self.connected:
            return []
        self._updating_sent = True
        return self._peer.begin_call()

    def poll(self) -> str | None:
        """The body for the polling route; None for "not yet"."""
        self._polled = True
        return json.dumps(self.scene.data, ensure_ascii=False) if self.scene.has_data else None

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
