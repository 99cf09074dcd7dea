"""One loaded app talking to one host. Each method returns the messages to post to the app."""

import json
import re
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

from designer.builder.built import POLLING_ROUTE
from designer.host.adapter import Adapter, adapter_named, all_adapters
from designer.host.conversation import Conversation
from designer.host.events import Call, DelayedMessages, Event, Message
from designer.host.handshake import INITIALIZE, is_opening
from designer.host.localbosses import DATA_MESSAGE
from designer.host.preset import LOCALBOSSES, MCP_APPS, OPENAI, STANDALONE
from designer.host.resource import MIME_TYPE
from designer.host.scene import SAMPLE_ERROR, Scene
from designer.host.view import View
from designer.project.results import error_result

_CONTEXT_CHANGE = "host-context-changed"
_MAX_KEPT_CALLS = 200
_TIMERS = {"setTimeout", "setInterval"}
# A literal delay after a function's body or name. Longer ones are for polling and retries, not for drawing.
_DELAY = re.compile(r"(?:[})]|setTimeout\(\s*[\w.$]+)\s*,\s*(\d{3,4})\s*\)")
_USUAL_DELAY, _LONGEST_DELAY = 450, 2000
_TELLING_WORDS = {INITIALIZE, _CONTEXT_CHANGE, DATA_MESSAGE, POLLING_ROUTE, "openai:set_globals"}
_UNSENT = "A question was typed into the page's textarea and Enter was pressed, but no POST /chat followed."


class Session:
    def __init__(self, scene: Scene, *, has_server: bool = False, view: View | None = None) -> None:
        """With a server, the app's calls come out among the events, and `settle` takes their results."""
        self.scene = scene
        self.view = view or View.of(scene)
        self.loaded = False
        self.conversation = Conversation(scene) if scene.app.provenance.is_page else None
        # The params of its latest tool calls, for whoever follows or records steps.
        self.tool_calls: deque[Message] = deque(maxlen=_MAX_KEPT_CALLS)
        self.tools_fail = False
        self._has_server = has_server
        self._events: list[Event] = []
        self._adapters = [
            adapter_named(name)(scene, self._events, self.view) for name in scene.preset.protocols
        ]
        self._started: set[Adapter] = set()
        # The adapter that each call to the server came by, by the call's id().
        self._callers: dict[int, Adapter] = {}
        self.tried_handshake = False
        self._polled = False
        self._updating_sent = False
        # Telling words in the app's code, and the names of the protocols that it mentions.
        self._mentions = set(_read_source(scene.app.html)[0])
        if (kind := scene.resource.mime_type) not in ("", MIME_TYPE):
            self._mentions |= {one.name for one in all_adapters() if kind in one.mime_types}
        # How long, in ms, the app may put off its drawing.
        self.timer_delay = 0
        self.read_source(scene.app.provenance.script)

    def read_source(self, code: str, *, is_library: bool = False) -> None:
        """What an app's code mentions tells how long to wait for it, and what it failed to send."""
        words, delay = _read_source(code)
        self._mentions |= words
        self.timer_delay = max(self.timer_delay, 0 if is_library else delay)

    @property
    def _peer(self) -> Adapter:
        """The protocol that the app has spoken, else one that it mentions and need not speak first."""
        if opened := next((one for one in self._adapters if one.opened), None):
            return opened
        fallback = next((one for one in self._adapters if one.name == LOCALBOSSES), self._adapters[0])
        mentioned = [one for one in self._adapters if one.name in self._mentions]
        is_plain_choice = mentioned and not any(one.has_handshake for one in mentioned)
        return mentioned[0] if is_plain_choice else fallback

    def _is_connected(self, adapter: Adapter) -> bool:
        return adapter.initialized if adapter.has_handshake else self.loaded

    @property
    def _listeners(self) -> list[Adapter]:
        """An app may hear more than one protocol, as it does in ChatGPT."""
        peer = self._peer

        def listens(one: Adapter) -> bool:
            return (one.opened or one.name in self._mentions) and (one.coexists or not peer.has_handshake)

        return [one for one in self._adapters if (one is peer or listens(one)) and self._is_connected(one)]

    @property
    def protocol(self) -> str:
        return STANDALONE if self.conversation else self._peer.name

    @property
    def connected(self) -> bool:
        return self.loaded if self.conversation else self._is_connected(self._peer)

    @property
    def reported_height(self) -> float | None:
        return self.view.height

    @property
    def display_mode(self) -> str:
        return self.view.display_mode

    @property
    def waiting(self) -> bool:
        """Whether the app is expected to take a step before it can have its data."""
        if self.conversation:
            return self.conversation.waiting
        if self._peer.opened:
            return self._peer.waiting
        if MCP_APPS in self.scene.preset.protocols and INITIALIZE in self._mentions:
            return True
        only_polls = POLLING_ROUTE in self._mentions and DATA_MESSAGE not in self._mentions
        return only_polls and self.scene.has_data and not self._polled

    @property
    def reads_data(self) -> bool:
        return bool(self._mentions)

    @property
    def follows_scheme(self) -> bool:
        """An app that reads the theme only as it starts must be loaded again to show another."""
        if self.conversation:
            return not (self.scene.app.provenance.is_foreign or self.scene.app.provenance.script)
        listens = {MCP_APPS: _CONTEXT_CHANGE, OPENAI: "openai:set_globals"}.get(self.protocol)
        return self.protocol == LOCALBOSSES or listens in self._mentions

    @property
    def handshake_fault(self) -> str | None:
        """To be read once the app has had its time."""
        if self.conversation:
            return _UNSENT if self.conversation.waiting else None
        peer, offered = self._peer, self.scene.preset.protocols
        if fault := next(filter(None, (one.fault for one in self._adapters)), None):
            return fault
        spoken = self._mentions | ({MCP_APPS} if self.tried_handshake else set())
        spoken |= {LOCALBOSSES} if self._polled else set()
        if peer.opened or (peer.name in spoken and not peer.has_handshake):
            return None
        others = [one for one in all_adapters() if one.name in spoken and one.name not in offered]
        if others and not (MCP_APPS in spoken and MCP_APPS in offered):
            return others[0].unsupported.format(host=self.scene.preset.title)
        if self.lacks_openai:
            return f"The app never sent {INITIALIZE}. It uses window.openai, which runs only in ChatGPT."
        if peer.has_handshake or MCP_APPS in spoken:
            return f"The app never sent {INITIALIZE}, so it gets no tool result."
        return None

    @property
    def lacks_openai(self) -> bool:
        """Whether the app's code uses `window.openai`, under a host that has none."""
        return OPENAI in self._mentions and OPENAI not in self.scene.preset.protocols

    def stand_ins(self) -> dict[str, Any]:
        """Somebody else's script may load more code, so it gets them whatever it mentions."""
        scene = self.scene
        wanted = [one for one in self._adapters if scene.app.provenance.script or one.name in self._mentions]
        found = {name: start for one in wanted for name, start in one.stand_ins().items()}
        return {} if self.conversation else found

    def take_events(self) -> list[Event]:
        events = self._events[:]
        self._events.clear()
        return events

    def receive(self, message: Any) -> list[Message]:
        if self.conversation:
            return []
        if is_opening(message):
            self.tried_handshake, self._updating_sent = True, False
        replies: list[Message] = []
        for adapter in self._adapters:
            # Once an app has shaken hands, a host takes no LocalBosses actions from it.
            if adapter.name == LOCALBOSSES and self._peer.opened and self._peer.has_handshake:
                continue
            before = len(self._events)
            replies += adapter.receive(message)
            if len(self._events) > before and isinstance(call := self._events[-1], Call):
                if call.method == "tools/call":
                    self.tool_calls.append(call.params)
                if call.method == "tools/call" and self.tools_fail:
                    self._events.pop()
                    replies += adapter.settle(call, error_result(SAMPLE_ERROR))
                elif self._has_server:
                    self._callers[id(call)] = adapter
                else:
                    self._events.pop()
                    replies += adapter.answer_offline(call)
        return replies + self._start() + self._context_changes()

    def settle(self, call: Call, result: Mapping[str, Any]) -> list[Message]:
        """Takes the server's result for a call."""
        return self._callers.pop(id(call), self._peer).settle(call, result)

    def set_display_mode(self, mode: str) -> list[Message]:
        self.view.switch_to(self.scene, mode)
        return self._context_changes()

    def _context_changes(self) -> list[Message]:
        return [message for one in self._listeners for message in one.context_changes()]

    def page_loaded(self) -> list[Message]:
        self.loaded = True
        self._started = {one for one in self._started if one.has_handshake}
        return [] if self.conversation else self._start()

    def _start(self) -> list[Message]:
        listeners, messages = self._listeners, []
        steps = self.scene.playback.steps if self.scene.playback else ()
        for adapter in (one for one in listeners if one not in self._started):
            messages += adapter.start()
            for step, due in zip(steps, accumulate(step.delay for step in steps), strict=True):
                self._events.append(DelayedMessages(due, adapter.perform(step), step.label))
        self._started = set(listeners)
        return messages

    def follow_up(self) -> list[Message]:
        """The second half of `updating`, to be sent once the data has been drawn."""
        if self.scene.cell.state != "updating" or self._updating_sent or not self.connected:
            return []
        if self.conversation or self.scene.playback:
            return []
        self._updating_sent = True
        return [message for one in self._listeners for message in one.begin_call()]

    def poll(self) -> str | None:
        """The body for the polling route; None for "not yet"."""
        self._polled = True
        has_data = self.scene.has_data and not self.scene.playback
        return json.dumps(self.scene.data, ensure_ascii=False) if has_data else None

    def change_scene(self, scene: Scene) -> list[Message]:
        """For a new scheme, width or data in the same state."""
        new_data = scene.fixture != self.scene.fixture
        self.scene = scene
        for adapter in self._adapters:
            adapter.scene = scene
        messages = self._context_changes()
        if new_data and self.connected:
            self._updating_sent = False
            messages += [message for one in self._listeners for message in one.deliver()] + self.follow_up()
        return messages

    def teardown(self) -> list[Message]:
        return [message for one in self._listeners for message in one.teardown()]


@lru_cache(maxsize=16)
def _read_source(code: str) -> tuple[frozenset[str], int]:
    words = {word for word in _TELLING_WORDS if word in code}
    words |= {adapter.name for adapter in all_adapters() if adapter.cue.search(code)}
    if not any(timer in code for timer in _TIMERS):
        return frozenset(words), 0
    delays = (int(delay) for delay in _DELAY.findall(code))
    return frozenset(words), max([_USUAL_DELAY, *(delay for delay in delays if delay <= _LONGEST_DELAY)])
