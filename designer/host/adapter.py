"""What a protocol's adapter is, and how one is found."""

import importlib
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from designer.host.events import Call, Event, Message
from designer.host.offline_server import answer_offline
from designer.host.playback import PlaybackStep
from designer.host.preset import load_preset, preset_names
from designer.host.scene import Scene
from designer.host.view import View


class Adapter:
    """The host's side of one protocol. Each method returns the messages to post to the app."""

    name: ClassVar[str]
    # For the status bar, once the app is connected.
    status: ClassVar[str]
    # Found in the code of an app that speaks it.
    cue: ClassVar[re.Pattern[str]]
    # What is said of an app that speaks nothing else, under a host that lacks it.
    unsupported: ClassVar[str]
    # The types of resource that a host takes for it.
    mime_types: ClassVar[tuple[str, ...]] = ()
    has_handshake: ClassVar[bool] = False
    # Whether an app goes on hearing it after a handshake in another protocol.
    coexists: ClassVar[bool] = False

    def __init__(self, scene: Scene, events: list[Event], view: View | None = None) -> None:
        self.scene = scene
        self.view = view or View.of(scene)
        self._events = events
        # Whether the app has spoken it.
        self.opened = False
        # Whether its handshake is complete.
        self.initialized = False

    @property
    def fault(self) -> str | None:
        return None

    @property
    def waiting(self) -> bool:
        return False

    def stand_ins(self) -> dict[str, Any]:
        """What the page must hold before its first script, by the name of the stand-in that puts it there."""
        return {}

    def receive(self, message: Any) -> list[Message]:
        raise NotImplementedError

    def start(self) -> list[Message]:
        """The page has loaded, or has begun to speak this protocol since."""
        return [] if self.scene.playback else self.deliver()

    def begin_call(self) -> list[Message]:
        raise NotImplementedError

    def deliver(self) -> list[Message]:
        raise NotImplementedError

    def perform(self, step: PlaybackStep) -> list[Message]:
        raise NotImplementedError

    def context_changes(self) -> list[Message]:
        """Tells the app of a new scheme, size or display mode."""
        return []

    def change_scene(self, scene: Scene) -> list[Message]:
        self.scene = scene
        return self.context_changes()

    def set_display_mode(self, mode: str) -> list[Message]:
        self.view.switch_to(self.scene, mode)
        return self.context_changes()

    def answer_offline(self, call: Call) -> list[Message]:
        return answer_offline(self.scene, call, self._events)

    def settle(self, call: Call, result: Mapping[str, Any]) -> list[Message]:
        return call.result(result)

    def teardown(self) -> list[Message]:
        return []


@cache
def adapter_named(protocol: str) -> type[Adapter]:
    """A preset's protocol `a-b` is the `ADAPTER` of the module `a_b` in this package."""
    adapter: type[Adapter] = importlib.import_module(f"{__package__}.{protocol.replace('-', '_')}").ADAPTER
    return adapter


@cache
def all_adapters() -> tuple[type[Adapter], ...]:
    names = {protocol for name in preset_names() for protocol in load_preset(name).protocols}
    return tuple(map(adapter_named, sorted(names)))
