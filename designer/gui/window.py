"""The main window. It only wires panels to the workspace and remembers where they were."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.commands import Commands, Notice
from designer.gui.controls.tabs import Tabs
from designer.gui.controls.widgets import icon_button
from designer.gui.menus import build_menus
from designer.gui.model.preferences import Preferences
from designer.gui.model.workspace import Workspace
from designer.gui.panels.board_area import BoardArea
from designer.gui.panels.sidebar import Sidebar
from designer.gui.panels.status import Status
from designer.gui.panels.toolbar import Toolbar
from designer.gui.shell import MenuName, Side, ToolPlace, install_panels

_FIRST_SIZE = QSize(1920, 1120)
# Raised when the docks' first arrangement changes, so that a saved one does not hide it.
_DOCKS_VERSION = 1
_Area = Qt.DockWidgetArea


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace, self._preferences = workspace, preferences
        chrome = self.chrome = Chrome(preferences.text("appearance"))
        chrome.setParent(self)
        self._more_style = ""
        self._drawer_before_typing = 0
        self._first_size: QSize | None = None
        chrome.changed.connect(self._paint)
        # Before the widgets, which take their font when they are first styled.
        self._paint()
        commands = self.commands = Commands(workspace, preferences, self)
        actions = self.all_actions = Actions(workspace, commands, chrome, self)

        self.board_area = BoardArea(workspace, commands, actions, chrome)
        self.sidebar = Sidebar(workspace, actions, chrome)
        self.navigator, self.drawer, self.details = Tabs(spread=True), Tabs(), Tabs(spread=True)
        self.sides = {"left": self.navigator, "drawer": self.drawer, "right": self.details}
        self.navigator.setMinimumWidth(180)
        self.details.setMinimumWidth(280)
        # The panes come first.
        self.details.hold_until(workspace.pane_drawn)
        self.setCentralWidget(self.board_area)
        self.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._docks: dict[str, QDockWidget] = {}
        toggles = [
            self._dock("left", "Apps and sample data", self.navigator, _Area.LeftDockWidgetArea, "Ctrl+B"),
            self._dock("bottom", "Findings and messages", self.drawer, _Area.BottomDockWidgetArea, "Ctrl+J"),
            self._dock("right", "App details", self.details, _Area.RightDockWidgetArea, "Ctrl+I"),
        ]
        self.toolbar = Toolbar(workspace, actions, chrome, toggles[-1])
        self.addToolBar(self.toolbar)
        self.status = Status(workspace, commands.job, actions)
        self.setStatusBar(self.status)
        self.drawer.top.addWidget(
            icon_button(actions.make("Close", self._docks["bottom"].hide, icon="close"))
        )
        shell = WindowShell(self, preferences)
        shell.add_page("left", "Apps", lambda: self.sidebar, 10)
        install_panels(shell)
        pages = [
            actions.make(tab.text(), partial(self.show_page, title), shell.page_keys[title])
            for tabs in (self.navigator, self.details, self.drawer)
            for title, tab in tabs.tabs.items()
        ]
        build_menus(self, actions, commands, preferences, [*pages, *toggles], shell.sections)
        self._more_style = "".join(shell.styles)
        self._paint()

        self.drawer.chosen.connect(self._fit_drawer)
        self.status.page_toggled.connect(self._toggle_page)
        self.drawer.chosen.connect(self._follow_drawer)
        self._docks["bottom"].visibilityChanged.connect(self._follow_drawer)
        workspace.opened.connect(self._remember_project)
        workspace.opened.connect(self._show_apps_if_none)
        workspace.content_changed.connect(self._set_title)
        self.setAcceptDrops(True)
        self._remember_project()
        self._set_title()
        self._restore_layout()
        self._show_apps_if_none()
        workspace.board.view.setFocus()

    @property
    def findings(self) -> QWidget:
        return self.drawer.page("Findings")

    @property
    def swatches(self) -> QWidget:
        return self.drawer.page("Palette")

    @property
    def messages(self) -> QWidget:
        return self.drawer.page("Messages")

    def tabs_with(self, title: str) -> Tabs:
        return next(tabs for tabs in self.sides.values() if title in tabs.tabs)

    def show_page(self, title: str) -> QWidget:
        tabs = self.tabs_with(title)
        dock = next(dock for dock in self._docks.values() if dock.widget() is tabs)
        if dock.isHidden():
            dock.show()
            if tabs is self.drawer:
                self.resizeDocks([dock], [max(dock.height(), self.height() // 4)], Qt.Orientation.Vertical)
                if layout := self.layout():
                    layout.activate()
        tabs.choose(title)
        return tabs.page(title)

    def _toggle_page(self, title: str) -> None:
        if self.drawer.isVisible() and self.drawer.current == title:
            self._docks["bottom"].hide()
        else:
            self.show_page(title)

    def _follow_drawer(self) -> None:
        self.status.show_open_page("" if self._docks["bottom"].isHidden() else self.drawer.current)

    def _fit_drawer(self) -> None:
        """Pages to type in get more room. It is given back, unless the designer has dragged the drawer."""
        shown = self.drawer.current in ("Code", "Words")
        dock, wanted = self._docks["bottom"], self.height() * 2 // 5
        if shown and self.isVisible() and dock.height() < wanted:
            self._drawer_before_typing = dock.height()
            self.resizeDocks([dock], [wanted], Qt.Orientation.Vertical)
        elif not shown and self._drawer_before_typing:
            if dock.height() == wanted:
                self.resizeDocks([dock], [self._drawer_before_typing], Qt.Orientation.Vertical)
            self._drawer_before_typing = 0

    def _dock(self, side: str, title: str, panel: QWidget, area: Qt.DockWidgetArea, keys: str) -> QAction:
        dock = self._docks[side] = QDockWidget(title, self)
        dock.setObjectName(side)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(panel)
        self.addDockWidget(area, dock)
        tip = f"Show or hide {title.lower()}"
        return self.all_actions.make(
            title, lambda: dock.setVisible(dock.isHidden()), keys, tip, f"panel-{side}"
        )

    def _paint(self) -> None:
        self.setStyleSheet(self.chrome.style_sheet(self._more_style))
        self.setWindowIcon(self.chrome.icon("logo", size=64))

    def _remember_project(self) -> None:
        self._preferences.remember(self.workspace.content.project.path)

    def _show_apps_if_none(self) -> None:
        """The empty canvas points to the + there."""
        if not self.workspace.content.project.apps:
            self.show_page("Apps")

    def _set_title(self) -> None:
        content = self.workspace.content
        names = [content.app.title if content.app else "", content.project.name, "MCP App Designer"]
        self.setWindowTitle(" – ".join(filter(None, names)))

    def _restore_layout(self) -> None:
        preferences = self._preferences
        if not self.restoreGeometry(preferences.blob("layout/geometry")):
            room = self.screen().availableGeometry()
            self.resize(room.size().boundedTo(_FIRST_SIZE))
            self._first_size = self.size()
        if not self.restoreState(preferences.blob("layout/docks"), _DOCKS_VERSION):
            self.resizeDocks(
                [self._docks["left"], self._docks["right"]], [216, 296], Qt.Orientation.Horizontal
            )
            self.resizeDocks([self._docks["bottom"]], [self.height() // 4 - 20], Qt.Orientation.Vertical)
            self._docks["bottom"].hide()
        self.navigator.choose(preferences.text("layout/navigator"))
        self.drawer.choose(preferences.text("layout/drawer"))
        self.details.choose(preferences.text("layout/details", "App"))

    def changeEvent(self, event: QEvent) -> None:
        """The title bar's height is known only by now. On a first run it would push the status bar off the screen."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self._first_size == self.size():
            self._first_size = None
            frame = self.frameSize() - self.size()
            self.resize(self.size().boundedTo(self.screen().availableSize() - frame))

    def createPopupMenu(self) -> QMenu | None:
        """Qt's own would let the toolbar be hidden, with no way back."""
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No shortcut, since a text box or a picker has the first claim on this key."""
        if event.key() == Qt.Key.Key_Escape and self.workspace.inspection.picking:
            self.workspace.inspection.set_picking(False)
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences = self._preferences
        preferences.set("layout/geometry", self.saveGeometry())
        preferences.set("layout/docks", self.saveState(_DOCKS_VERSION))
        preferences.set("layout/navigator", self.navigator.current)
        preferences.set("layout/drawer", self.drawer.current)
        preferences.set("layout/details", self.details.current)
        preferences.set("appearance", self.chrome.appearance)
        preferences.save_view(self.workspace.view)
        preferences.sync()
        self.commands.close()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        for path in _local_paths(event.mimeData()):
            # Afterwards, so that the file manager is not kept waiting.
            QTimer.singleShot(0, self, partial(self.commands.take_dropped, path))


class WindowShell:
    """The window as its panels know it."""

    def __init__(self, window: MainWindow, preferences: Preferences) -> None:
        self._window = window
        self.window: QMainWindow = window
        self.workspace, self.commands, self.actions = window.workspace, window.commands, window.all_actions
        self.chrome, self.preferences = window.chrome, preferences
        self.sections: dict[str, list[tuple[QAction, ...]]] = defaultdict(list)
        self.page_keys: dict[str, str] = {}
        self.styles: list[str] = []

    def add_page(
        self, side: Side, title: str, make: Callable[[], QWidget], order: int, keys: str = ""
    ) -> None:
        self.page_keys[title] = keys
        self._window.sides[side].add(title, make, order)

    def show_page(self, title: str) -> QWidget:
        return self._window.show_page(title)

    def label_page(self, title: str, text: str) -> None:
        self._window.tabs_with(title).tabs[title].setText(text)

    def add_actions(self, menu: MenuName, *actions: QAction) -> None:
        self.sections[menu].append(actions)

    def add_tool(self, control: QWidget, place: ToolPlace = "end") -> None:
        self._window.toolbar.places[place].addWidget(control)

    def add_banner(self, banner: QWidget) -> None:
        self._window.board_area.banners.addWidget(banner)

    def add_style(self, sheet: str) -> None:
        self.styles.append(sheet)

    def notify(self, text: str, offer: str = "", take: Callable[[], object] | None = None) -> None:
        self.commands.noticed.emit(Notice(text, offer, take))


def _local_paths(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
