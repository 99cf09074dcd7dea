"""The strip above the canvas: the project and app, state, view, scheme, host and export."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import (
    STRETCH,
    ActionButton,
    dropdown,
    frame,
    icon_button,
    menu_text,
    plain_tip,
    row,
    segments,
)
from designer.gui.menus import fill
from designer.gui.model.workspace import Workspace

_MARGINS, _GAP = (6, 6, 8, 6), 6
_MIN_NAME_WIDTH = 96
# The controls start where the canvas does, if there is room.
_NAME_WIDTH = 208


class Toolbar(QToolBar):
    def __init__(self, workspace: Workspace, actions: Actions, chrome: Chrome, details: QAction) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self._workspace, self._actions = workspace, actions
        choices = actions.choices
        self._apps = QMenu(self)
        self._apps.aboutToShow.connect(self._list_apps)
        self.name = dropdown("Project and app", self._apps, "title")
        self._name_box = frame(row(self.name, STRETCH, gap=0))
        # Named, so that the host's panel can add its settings.
        hosts = fill(QMenu(self), choices["host"].values())
        hosts.setObjectName("hosts")
        self._host = dropdown("The host that is imitated", hosts)
        states, modes, schemes = (segments(choices[field].values()) for field in ("state", "mode", "scheme"))
        self.places = {place: row(gap=_GAP) for place in ("start", "view", "end")}
        self.tools = self.places["end"]
        toggle = icon_button(details)
        # In the order in which they give way. All of them are in the menus too.
        self._optional = (toggle, schemes, self._host, modes)
        controls = (self.places["start"], states, modes, schemes, self._host, self.places["view"])
        ending = (self.tools, ActionButton(actions.export, "primary"), toggle)
        self._strip = frame(row(self._name_box, *controls, STRETCH, *ending, margins=_MARGINS, gap=_GAP))
        self.addWidget(self._strip)
        self._strip.installEventFilter(self)
        self._fitted: object = None
        # Until it is first fitted, all its controls together would push the window past a small screen.
        self.setMinimumWidth(_MIN_NAME_WIDTH)
        workspace.view_changed.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """A panel's control has come, gone or changed its text."""
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def _list_apps(self) -> None:
        content, actions = self._workspace.content, self._actions
        self._apps.clear()
        self._apps.addAction(menu_text(content.project.name)).setEnabled(False)
        for app in content.project.apps:
            entry = self._apps.addAction(menu_text(app.title))
            entry.setCheckable(True)
            entry.setChecked(app.name == self._workspace.view.app)
            entry.triggered.connect(lambda _=False, name=app.name: self._workspace.set_view(app=name))
        self._apps.addSeparator()
        fill(self._apps, [actions.add_app], [actions.new_project, actions.open_folder, actions.save_copy])

    def _fit(self) -> None:
        """In a narrow window the name gets shorter, then whole controls give way, so the rest stay readable."""
        view, content = self._workspace.view, self._workspace.content
        self._host.setText("All hosts" if view.mode == "hosts" else menu_text(content.preset.title))
        children = self._strip.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shares = {
            control: control.sizeHint().width() + _GAP
            for control in children
            if control is not self._name_box and (control in self._optional or not control.isHidden())
        }
        room = self.width() - sum(shares.values()) - _MARGINS[0] - _MARGINS[2] - _GAP
        names = (content.project.name, *([content.app.title] if content.app else []))
        if (room, self.width(), names) == self._fitted:
            return
        self._fitted = (room, self.width(), names)
        self.setMinimumWidth(
            self.width() - room - sum(map(shares.__getitem__, self._optional)) + _MIN_NAME_WIDTH
        )
        for control in self._optional:
            control.setVisible(room >= _MIN_NAME_WIDTH)
            room += shares[control] * (room < _MIN_NAME_WIDTH)
        self._show_names(names, room)

    def _show_names(self, names: tuple[str, ...], room: int) -> None:
        """The project's name is left out before the app's is cut short."""
        whole = " › ".join(names)
        self.name.setToolTip(plain_tip(whole))
        for text in (whole, names[-1]):
            self.name.setText(menu_text(text))
            if (excess := self.name.sizeHint().width() - room) <= 0:
                break
        else:
            metrics = self.name.fontMetrics()
            width = metrics.horizontalAdvance(text) - excess
            self.name.setText(menu_text(metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)))
        self._name_box.setFixedWidth(min(max(self.name.sizeHint().width(), _NAME_WIDTH), max(room, 0)))
