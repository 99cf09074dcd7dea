"""The strip above the board: state, layout, scheme, host, zoom, check and export."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QToolBar, QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    frame,
    icon_button,
    named,
    row,
    segments,
)
from designer.gui.menus import fill
from designer.gui.model.workspace import Workspace

_MARGINS, _GAP = (14, 7, 8, 7), 8
_NAME_WIDTH = 180


class Toolbar(QToolBar):
    def __init__(self, workspace: Workspace, actions: Actions, chrome: Chrome, details: QAction) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self._workspace, self._chrome = workspace, chrome
        choices = actions.choices
        self._name = ElidedLabel(kind="title")
        self._name.setMinimumWidth(40)
        self._name.setMaximumWidth(_NAME_WIDTH)
        # Named, so that the host's panel can add its settings.
        hosts = fill(QMenu(self), choices["host"].values())
        hosts.setObjectName("hosts")
        self._host = _dropdown("The host that is imitated", hosts)
        self._zoom = _dropdown("Zoom", fill(QMenu(self), choices["zoom"].values()))
        self.tools = row(gap=_GAP)
        check = ActionButton(actions.check_all)
        # All of these are in the menus too.
        self._optional = (self._name, check, self._host, self._zoom)
        strip = row(
            *(segments(choices[field].values()) for field in ("state", "mode", "scheme")),
            self._host,
            self._zoom,
            STRETCH,
            self.tools,
            check,
            ActionButton(actions.export, "primary"),
            icon_button(details),
            margins=_MARGINS,
            gap=_GAP,
        )
        strip.insertWidget(0, self._name, 100)
        strip.setStretch(6, 1)
        self._strip = frame(strip)
        self.addWidget(self._strip)
        self.setMinimumWidth(self._needed() - sum(map(self._share, self._optional)))
        self._fitted: object = None
        workspace.view_changed.connect(self._fit)
        chrome.changed.connect(self._paint_icons)
        self._paint_icons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """In a narrow window labels get shorter, then whole controls give way, so the rest stay readable."""
        view, content, scale = self._workspace.view, self._workspace.content, self._workspace.scale
        wanted = (self.width(), content.project.name, content.preset.title, view.mode, view.zoom, scale)
        if wanted == self._fitted:
            return
        self._fitted = wanted
        self._name.setText(content.project.name)
        self._label_dropdowns(terse=False)
        rest_of_name = min(self._name.sizeHint().width(), _NAME_WIDTH) - self._name.minimumWidth()
        if self._needed() + rest_of_name > self.width():
            self._label_dropdowns(terse=True)
        lacking = self._needed() - self.width()
        for control in self._optional:
            control.setVisible(lacking <= 0)
            lacking -= self._share(control)

    def _label_dropdowns(self, *, terse: bool) -> None:
        workspace, (host, fit) = self._workspace, ("", "") if terse else ("Host: ", "Fit ")
        compared, zoom = workspace.view.mode == "hosts", workspace.view.zoom
        self._host.setText("All hosts " if compared else f"{host}{workspace.content.preset.title} ")
        # As wide as its longest text, so that the strip does not shift while zooming.
        self._zoom.setText(f"{fit}100% ")
        self._zoom.setFixedWidth(self._zoom.sizeHint().width())
        self._zoom.setText(f"{zoom:.0%} " if zoom else f"{fit}{workspace.scale:.0%} ")

    def _needed(self) -> int:
        controls = self._strip.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return sum(map(self._share, controls)) + _MARGINS[0] + _MARGINS[2]

    def _share(self, control: QWidget) -> int:
        wanted = 0 if control is self._name else control.sizeHint().width()
        return max(wanted, control.minimumWidth()) + _GAP

    def _paint_icons(self) -> None:
        for dropdown in (self._host, self._zoom):
            dropdown.setIcon(self._chrome.icon("chevron"))


def _dropdown(name: str, menu: QMenu) -> QPushButton:
    made = named(QPushButton(), name)
    made.setToolTip(name)
    made.setMenu(menu)
    # Puts the chevron after the text.
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    return made
