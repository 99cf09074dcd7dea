"""What a panel may use of the window, and how the panels are found.

A module or package in `panels` that has `install(shell)` is part of the window.
"""

import importlib
import pkgutil
from collections.abc import Callable
from types import ModuleType
from typing import Literal, Protocol

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QWidget

from designer.gui import panels
from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.commands import Commands
from designer.gui.model.preferences import Preferences
from designer.gui.model.workspace import Workspace

Side = Literal["left", "right", "drawer"]
ToolPlace = Literal["start", "view", "end"]
MenuName = Literal["File", "Edit", "View", "App", "Theme", "Host", "Check"]


class Shell(Protocol):
    workspace: Workspace
    commands: Commands
    actions: Actions
    chrome: Chrome
    preferences: Preferences
    # The parent for dialogs.
    window: QMainWindow

    def add_page(
        self, side: Side, title: str, make: Callable[[], QWidget], order: int, keys: str = ""
    ) -> None:
        """`make` runs when the page is first shown. In the drawer, its `tools` widget shows beside the tabs.

        No two pages have one title, though `label_page` can make their tabs say the same. Left: Apps 10.
        Right: Element 10, App 20, Theme 30, Data 40. Drawer: Findings 10, Palette 20, Messages 30, Code 40.
        """

    def show_page(self, title: str) -> QWidget: ...

    def label_page(self, title: str, text: str) -> None:
        """Changes what a page's tab says, as for a count."""

    def add_actions(self, menu: MenuName, *actions: QAction) -> None:
        """A section at the end of a menu. `actions.make` makes an action."""

    def add_tool(self, control: QWidget, place: ToolPlace = "end") -> None:
        """In the toolbar: at the `start`, before the states; in the `view`, after the host; or before Export."""

    def add_banner(self, banner: QWidget) -> None:
        """Floats over the foot of the canvas while it is not hidden."""

    def add_style(self, sheet: str) -> None:
        """Qt style rules, in which `$role` is a colour of the chrome. Only from `install`."""

    def notify(self, text: str, offer: str = "", take: Callable[[], object] | None = None) -> None:
        """A card over the canvas, with a button if there is an offer. It goes with the next edit."""


def panel_modules() -> list[ModuleType]:
    found = pkgutil.iter_modules(panels.__path__, f"{panels.__name__}.")
    return [importlib.import_module(one.name) for one in found]


def install_panels(shell: Shell) -> None:
    for module in panel_modules():
        if install := getattr(module, "install", None):
            install(shell)
