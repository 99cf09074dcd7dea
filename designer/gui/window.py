"""The main window. It only wires panels to the workspace and remembers where they were."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.commands import Commands
from designer.gui.menus import build_menus
from designer.gui.panels.details import AppPage, DataPage, ThemePage
from designer.gui.panels.findings import FindingsPanel
from designer.gui.panels.messages import MessagesPanel
from designer.gui.panels.palette import PalettePanel
from designer.gui.panels.sidebar import Sidebar
from designer.gui.panels.stage import Stage
from designer.gui.panels.status import Status
from designer.gui.panels.toolbar import Toolbar
from designer.gui.preferences import Preferences
from designer.gui.widgets import Tabs
from designer.gui.workspace import Workspace

_Area = Qt.DockWidgetArea


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace, self._preferences = workspace, preferences
        chrome = self.chrome = Chrome(preferences.text("appearance"))
        chrome.setParent(self)
        chrome.changed.connect(self._paint)
        self._paint()
        commands = self.commands = Commands(workspace, preferences, self)
        actions = self.all_actions = Actions(workspace, commands, chrome, self)

        self.stage = Stage(workspace, commands, actions, chrome)
        self.sidebar = Sidebar(workspace, actions, chrome)
        self.findings = FindingsPanel(workspace)
        self.swatches = PalettePanel(workspace, chrome)
        self.messages = MessagesPanel(workspace, actions, chrome)
        self.drawer = Tabs({"Findings": self.findings, "Palette": self.swatches, "Messages": self.messages})
        self.details = Tabs(
            {
                "App": AppPage(workspace, actions, chrome),
                "Theme": ThemePage(workspace, chrome),
                "Data": DataPage(workspace),
            }
        )
        self.details.setMinimumWidth(220)
        self.setCentralWidget(self.stage)
        self.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self._docks: dict[str, QDockWidget] = {}
        toggles = [
            self._dock("left", "Apps and fixtures", self.sidebar, _Area.LeftDockWidgetArea, "Ctrl+B"),
            self._dock("bottom", "Findings and messages", self.drawer, _Area.BottomDockWidgetArea, "Ctrl+J"),
            self._dock("right", "App details", self.details, _Area.RightDockWidgetArea, "Ctrl+I"),
        ]
        pages = [
            actions.make(title, partial(self.show_drawer, title), f"Ctrl+Shift+{title[0]}")
            for title in self.drawer.tabs
        ]
        self.addToolBar(Toolbar(workspace, actions, chrome, toggles[-1]))
        self.setStatusBar(Status(workspace, commands.job, actions))
        build_menus(self, actions, commands, preferences, [*pages, *toggles])

        self.findings.counted.connect(self._count_findings)
        self.findings.palette_wanted.connect(partial(self.show_drawer, "Palette"))
        commands.findings_wanted.connect(partial(self.show_drawer, "Findings"))
        workspace.opened.connect(self._remember_project)
        workspace.content_changed.connect(self._set_title)
        self.setAcceptDrops(True)
        self._remember_project()
        self._set_title()
        self._restore_layout()
        workspace.board.view.setFocus()

    def show_drawer(self, title: str) -> None:
        self._docks["bottom"].show()
        self.drawer.choose(title)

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
        self.setStyleSheet(self.chrome.style_sheet())
        self.setWindowIcon(self.chrome.icon("logo", size=64))

    def _count_findings(self, count: int) -> None:
        self.drawer.tabs["Findings"].setText(f"Findings {count}" if count else "Findings")

    def _remember_project(self) -> None:
        self._preferences.remember(self.workspace.content.project.path)

    def _set_title(self) -> None:
        content = self.workspace.content
        names = [content.app.title if content.app else "", content.project.name, "MCP App Designer"]
        self.setWindowTitle(" – ".join(filter(None, names)))

    def _restore_layout(self) -> None:
        preferences = self._preferences
        if not self.restoreGeometry(preferences.blob("layout/geometry")):
            room = self.screen().availableGeometry()
            self.resize(min(room.width(), 1920), min(room.height(), 1120))
        if not self.restoreState(preferences.blob("layout/docks")):
            self.resizeDocks(
                [self._docks["left"], self._docks["right"]], [190, 256], Qt.Orientation.Horizontal
            )
            self.resizeDocks([self._docks["bottom"]], [self.height() // 4 - 20], Qt.Orientation.Vertical)
            # On a small screen the four panes need the room more.
            self._docks["right"].setVisible(self.width() >= 1440)
        self.drawer.choose(preferences.text("layout/drawer"))
        self.details.choose(preferences.text("layout/details"))

    def createPopupMenu(self) -> QMenu | None:
        """Qt's own would let the toolbar be hidden, with no way back."""
        return None

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences = self._preferences
        preferences.set("layout/geometry", self.saveGeometry())
        preferences.set("layout/docks", self.saveState())
        preferences.set("layout/drawer", self.drawer.current)
        preferences.set("layout/details", self.details.current)
        preferences.set("appearance", self.chrome.appearance)
        preferences.save_view(self.workspace.view)
        preferences.sync()
        self.commands.job.cancel()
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


def _local_paths(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
