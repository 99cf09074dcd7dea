"""One pane: an origin of its own, and the choice between patching the running app and swapping it."""

import itertools
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QUrl, QUrlQuery, Signal

from designer.builder.changes import patch_between, takes_data_in_place
from designer.check.observation import LATE_HANDLER, Observation, Stop
from designer.host.conversation import CONFIG_FILE
from designer.host.events import Message
from designer.host.playback import Playback
from designer.host.sandbox import content_security_policy
from designer.host.scene import Scene
from designer.host.traffic import Level, Traffic
from designer.host.view import SavedState
from designer.web.engine.bridge import Bridge
from designer.web.engine.console import refused_ability
from designer.web.engine.documents import PROXY_PATH, proxy_page
from designer.web.engine.network import RELAY_SOURCE
from designer.web.engine.scheme import HTML, Pending, Response
from designer.web.engine.startup import SCHEME
from designer.web.preview.fetches import DETOUR, Fetches
from designer.web.preview.host_effects import BoardServices
from designer.web.preview.mount import Mount
from designer.web.preview.probe_calls import FrameFinder, ProbeCalls

_ids = itertools.count(1)


def _same_moment(old: Scene, new: Scene) -> bool:
    """Whether both show the same state of the same fixture, whatever the width, scheme and edits."""
    return _moment(old) == _moment(new)


def _begins_update(old: Scene, new: Scene) -> bool:
    """`updating` is `data` and one message more, and our runtime takes that alike at any time."""
    as_data = replace(new, cell=replace(new.cell, state="data"))
    is_ours = takes_data_in_place(new.app) and not new.app.provenance.is_page
    return is_ours and new.cell.state == "updating" and not new.playback and _same_moment(old, as_data)


def _moment(scene: Scene) -> tuple[object, ...]:
    cell = scene.cell
    return cell.state, cell.fixture, scene.preset, scene.tool_input, scene.playback


class Pane(QObject):
    changed = Signal()
    traffic = Signal(object)
    # The name of a probe, and what it told of its own accord.
    told = Signal(str, object)

    def __init__(
        self,
        scene: Scene,
        bridge: Bridge,
        patience: int,
        find_frame: FrameFinder,
        services: BoardServices,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.host = f"pane-{next(_ids)}"
        self.origin = f"{SCHEME}://{self.host}"
        self.scene = scene
        self.stopped: Stop | None = None
        self.patience = patience
        self._services = services
        self._send = partial(bridge.send, pane=self.host)
        self.questions = ProbeCalls(self._send, partial(find_frame, self.host))
        self.ask = self.questions.ask
        self._mounts: dict[int, Mount] = {}
        self._shown: Mount | None = None
        # Loads unseen behind the shown one, so that a swap never flashes.
        self._incoming: Mount | None = None
        # What was seen of an edit that threw, and so was not swapped in.
        self._rejected: Observation | None = None
        self._saved = SavedState()

    @property
    def _newest(self) -> Mount | None:
        return self._incoming or self._shown

    @property
    def mount(self) -> Mount | None:
        """The load on show, unless another is about to replace it."""
        return None if self._incoming else self._shown

    @property
    def fetches(self) -> Fetches | None:
        """Of the newest load, which is the one that asks for files."""
        return self._newest.fetches if self._newest else None

    @property
    def ready(self) -> bool:
        return bool(self.stopped or (self._shown and self._shown.ready and not self._incoming))

    @property
    def started(self) -> bool:
        """Whether what it was last asked to show has reached the renderer."""
        return bool(self._newest and self._newest.started)

    @property
    def shows_last_good(self) -> bool:
        return self._rejected is not None

    @property
    def siblings(self) -> set[Path]:
        return {path for mount in self._mounts.values() for path in mount.load_log.siblings}

    def observation(self) -> Observation:
        if self.stopped or not self._shown:
            return Observation(self.scene, stopped=self.stopped)
        return self._rejected or self._shown.observation()

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        live = self._newest
        if not _same_moment(before, scene):
            self._saved = SavedState()
        if self.stopped:
            unchanged = _same_moment(before, scene) and (before.app, before.fixture) == (
                scene.app,
                scene.fixture,
            )
            if not unchanged:
                self.load()
        elif live is None or (scene != before and not self._change_in_place(live, scene)):
            self.load()

    def reload_if_siblings_changed(self) -> None:
        # A rejected load's files are forgotten, so it is tried again, unless a new load is under way.
        retry = self._rejected and not self._incoming
        if retry or (self._newest and self._newest.load_log.siblings_changed()):
            self.load()

    def _change_in_place(self, live: Mount, scene: Scene) -> bool:
        old = live.scene
        goes_on = _begins_update(old, scene)
        if not (goes_on or _same_moment(old, scene)) or (patch := patch_between(old.app, scene.app)) is None:
            return False
        if (
            live.outdated
            or (patch and scene.app.dev_origin)
            or (old.setting, old.resource) != (scene.setting, scene.resource)
        ):
            return False
        # A chat page has its data only by asking for it.
        if scene.app.provenance.is_page and old.scenario != scene.scenario:
            return False
        new_data = old.fixture != scene.fixture
        if new_data and not (takes_data_in_place(scene.app) and old.fixture and scene.fixture):
            return False
        if old.cell.scheme != scene.cell.scheme and not live.session.follows_scheme:
            return False
        # Only a fresh load can tell whether an edit has mended something.
        troubled = live.load_log.errors or any(seen.outcome != "sibling" for seen in live.load_log.requests)
        if (patch or new_data) and (troubled or not live.session.loaded):
            return False
        self._rejected = None
        if patch:
            live.command("patch", **asdict(patch))
        if old.cell.scheme != scene.cell.scheme:
            self._paint_backdrop()
        live.post(live.session.change_scene(scene))
        if patch or new_data or goes_on or old.cell.scheme != scene.cell.scheme:
            live.advance()
        self.changed.emit()
        return True

    def _paint_backdrop(self) -> None:
        scheme = self.scene.cell.scheme
        preset = self.scene.preset
        variables = preset.page_variables.get(scheme, {})
        self._send("backdrop", scheme=scheme, canvas=preset.canvas[scheme], pageVariables=variables)

    def load(
        self, *, keep_last_good: bool = True, playback: Playback | None = None, keep_state: bool = False
    ) -> None:
        """A playback lasts until the pane's scene next changes. A fresh start forgets the app's view state too."""
        if not (keep_last_good or keep_state):
            self._saved = SavedState()
        if self._incoming:
            self._incoming.retire()
        self.stopped = None
        scene = replace(self.scene, playback=playback) if playback else self.scene
        mount = self._incoming = Mount(
            scene, self.origin, self._send, self.patience, self._services, self, self._saved
        )
        self._mounts[mount.id] = mount
        mount.drawn.connect(partial(self._swap_in, mount, keep_last_good))
        # The board then lets the next pane load.
        mount.drawn.connect(partial(mount.command, "drawn"))
        mount.changed.connect(self.changed)
        mount.traffic.connect(self.traffic)
        self._paint_backdrop()
        mount.load()
        if self._shown is None:
            self._swap_in(mount, keep_last_good)

    def _swap_in(self, mount: Mount, keep_last_good: bool) -> None:
        if mount is not self._incoming:
            return
        self._incoming = None
        old = self._shown
        is_edit = old is not None and _same_moment(old.scene, mount.scene)
        if old and keep_last_good and is_edit and old.scene.cell == mount.scene.cell and _broke(old, mount):
            self._rejected = replace(old.observation(), script_errors=tuple(mount.load_log.errors))
            mount.retire()
        else:
            self._shown, self._rejected = mount, None
            mount.command("reveal", keepPlace=is_edit)
            if old:
                old.retire()
        self.changed.emit()

    def post(self, messages: list[Message]) -> None:
        if self._shown:
            self._shown.post(messages)

    def close(self, *, patiently: bool = False) -> None:
        for mount in {self._shown, self._incoming}:
            if mount:
                mount.retire(patiently=patiently)

    def clear(self) -> None:
        """The next scene is loaded as in a new pane, but the probes stay."""
        self.close()
        self._shown = self._incoming = self._rejected = None
        self._saved = SavedState()

    def stop(self, reason: Stop) -> None:
        """The renderer is gone, and every frame with it."""
        for mount in self._mounts.values():
            mount.deleteLater()
        self._mounts.clear()
        self._shown = self._incoming = self._rejected = None
        self.stopped = reason
        self.questions.abandon()

    def handle(self, event: dict[str, Any]) -> None:
        if event["type"] == "answer":
            self.questions.take(event)
        elif event["type"] == "told":
            self.told.emit(event["probe"], event["details"])
        elif event["type"] == "leave" and self._shown:
            if self._shown.scene.playback or self._shown.session.view.closed:
                self.load()
            else:
                self._shown.go_inline()
        elif event["type"] == "enlarge" and self._shown:
            self._shown.set_display_mode("fullscreen")
        if (mount := self._mounts.get(event.get("mount", 0))) is None:
            return
        if event["type"] == "gone":
            self._mounts.pop(mount.id).deleteLater()
        elif event["type"] == "patch-failed":
            mount.outdated = True
            self.load()
        else:
            mount.handle(event)

    def _mount_at(self, url: QUrl) -> Mount | None:
        load = QUrlQuery(url).queryItemValue("load")
        return self._mounts.get(int(load)) if load.isdecimal() else self._newest

    def read_console(self, level: Level, text: str, line: int, source: str) -> None:
        if (mount := self._mount_at(QUrl(source))) is None:
            return
        file, number = mount.load_log.locate(source, line)
        name = QUrl(source).fileName() if mount.scene.app.dev_origin else file.name
        place = f"{name}:{number}" if number else name if mount.scene.app.dev_origin else ""
        self.traffic.emit(Traffic("console", place or "console", text, level))
        tells_of_fault = level == "error" or refused_ability(text) == LATE_HANDLER
        if tells_of_fault and mount.load_log.read_console(text, line, source):
            self.changed.emit()

    def respond(
        self, url: QUrl, headers: Mapping[str, str] | None = None
    ) -> Response | Pending | QUrl | None:
        path = url.path()
        if path == PROXY_PATH:
            return proxy_page()
        if (mount := self._mount_at(url)) is None:
            return None
        if path == DETOUR:
            return mount.fetches.after_detour(url)
        policy = content_security_policy(mount.scene, self.origin, relay=RELAY_SOURCE)
        is_page = path == f"/{mount.load_log.document_name}"
        mount.started = mount.started or is_page
        if mount.fetches.dev and path != mount.scene.app.polling_route:
            return mount.fetches.dev.load(url, headers or {}, policy, is_page=is_page)
        if is_page:
            return Response(mount.scene.app.html.encode(), HTML, policy)
        if path == mount.scene.app.polling_route:
            return Response(
                mount.poll(url.toString().removeprefix(self.origin)).encode(errors="backslashreplace"),
                "application/json",
                policy,
            )
        if path == CONFIG_FILE and mount.scene.app.provenance.is_page:
            return Response(b"window.LOCAL_CONFIG = {};", "text/javascript", policy)
        photo = mount.load_log.sample_photo(path, mount.scene)
        sibling = mount.load_log.fetch_photo(photo) if photo else mount.load_log.fetch_sibling(path)
        self.changed.emit()
        if sibling is None:
            return None
        if "javascript" in sibling.content_type:
            mount.session.read_source(sibling.content.decode(errors="replace"))
        return Response(sibling.content, sibling.content_type, policy)


def _broke(old: Mount, new: Mount) -> bool:
    """Whether a code edit made a working app throw. With other data, the error is the thing to see."""
    return bool(new.load_log.errors) and not old.load_log.errors and old.scene.fixture == new.scene.fixture
