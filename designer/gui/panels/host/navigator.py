"""Opens the app that another asks for, and keeps the way back."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from designer.base.errors import DesignerError
from designer.gui.model.view import Place, Visit
from designer.gui.shell import Shell
from designer.host.events import Navigation, Notification
from designer.host.navigation import arrival
from designer.host.scene import Scene
from designer.host.scene_setup import replies_of
from designer.project.app_files import fixture_files
from designer.project.fixtures import EMPTY_FIXTURE, Fixture, load_fixture
from designer.project.model import App


class Navigator(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._back = shell.actions.make(
            "&Back", self.go_back, "Alt+Left", "Back to the app that opened this one"
        )
        shell.add_actions("App", self._back)
        board = self._workspace.board
        board.announced.connect(self._hear)
        board.page_event.connect(self._board_event)
        self._workspace.view_changed.connect(self._follow)
        self._follow()

    def go_back(self) -> None:
        if visit := self._workspace.view.visit:
            self._go(visit.source, self._workspace.view.trail[:-1])

    def _go(self, place: Place, trail: tuple[Visit, ...]) -> None:
        self._workspace.set_view(app=place.app, fixture=place.fixture, state=place.state, trail=trail)

    def _board_event(self, event: dict[str, Any]) -> None:
        if event["type"] == "back":
            self.go_back()

    def _hear(self, notification: Notification, scene: Scene) -> None:
        if not isinstance(notification, Navigation):
            return
        go = partial(self._open, notification, scene)
        if notification.unprompted:
            # Following it would take the app off the board each time that it loads.
            self._shell.notify(
                f"{scene.cell.app} asked for the app {notification.app} while it loaded.", "Open it", go
            )
        else:
            # The pane that asks is still handling its message.
            QTimer.singleShot(0, self, go)

    def _open(self, navigation: Navigation, scene: Scene) -> None:
        view, content = self._workspace.view, self._workspace.content
        project, source = content.project, content.app
        if source is None or source.name != scene.cell.app:
            return
        by_tool = (app for app in project.apps if navigation.tool and app.tool == navigation.tool)
        if (target := project.find(navigation.app) or next(by_tool, None)) is None:
            self._shell.notify(
                f"{source.name} asked for the app {navigation.app}, and there is none of that name here."
            )
            return
        try:
            data = arrival(scene, navigation, target, self._fixtures(target), replies_of(project, target))
        except DesignerError as error:
            self._shell.notify(error.problem.describe(project.root))
            return
        names = [file.name for file in fixture_files(project, target)]
        fixture = data.name if data.name in names else next(iter(names), None)
        here = Place(source.name, source.title, view.fixture, view.state)
        there = Place(target.name, target.title, fixture, "data")
        self._go(there, (*view.trail, Visit(here, there, data)))

    def _fixtures(self, app: App) -> list[Fixture]:
        """A broken one is named when the designer chooses it, and need not block the way."""
        fixtures = []
        for file in fixture_files(self._workspace.content.project, app):
            with suppress(DesignerError):
                fixtures += [] if file.name == EMPTY_FIXTURE else [load_fixture(file)]
        return fixtures

    def _follow(self) -> None:
        view = self._workspace.view
        if view.trail and not view.visit:
            self._workspace.set_view(trail=())
            return
        self._back.setEnabled(bool(view.trail))
        trail = None
        if visit := view.visit:
            titles = [view.trail[0].source.title, *(one.target.title for one in view.trail)]
            params = json.dumps(visit.data.input, ensure_ascii=False) if visit.data.input else ""
            trail = {"titles": titles[-5:], "params": params}
        self._workspace.board.set_look(trail=trail)
