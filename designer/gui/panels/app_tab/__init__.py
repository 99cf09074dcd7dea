"""The App tab, and the App menu's commands that act on a whole app."""

from PySide6.QtWidgets import QWidget

from designer.gui.panels.app_tab.app_commands import AppCommands
from designer.gui.shell import Shell

_STYLE = """
QListWidget[kind="order"] { background: $sunken; border: 1px solid $border; border-radius: 6px; padding: 2px; }
QListWidget[kind="order"]:focus, QTreeWidget[kind="paths"]:focus { border-color: $accent; }
QListWidget[kind="order"]::item { border-radius: 4px; padding: 0 4px; color: $text; }
QListWidget[kind="order"]::item:selected { background: $selected; color: $heading; }
QListWidget[kind="order"] QLineEdit { padding: 0 2px; border-radius: 3px; }
QTreeWidget[kind="paths"] { background: $sunken; border: 1px solid $border; border-radius: 6px; }
QTableWidget[kind="arguments"] { background: $sunken; gridline-color: $outline; border: 1px solid $border; }
QTableWidget[kind="arguments"]:focus { border-color: $accent; }
QPushButton[kind="path"] { background: $sunken; border-color: $border; text-align: left; padding: 5px 8px; }
QPushButton[kind="path"]:focus { border-color: $accent; }
QPlainTextEdit[kind="prose"] { border: 1px solid $border; }
QPlainTextEdit[kind="prose"]:focus { border-color: $accent; }
QToolButton[kind="tone"] { border: 1px solid transparent; border-radius: 10px; padding: 0; }
QToolButton[kind="tone"]:checked { border: 2px solid $heading; }
QToolButton[kind="tone"]:focus { border: 2px solid $accent; }
"""


def install(shell: Shell) -> None:
    commands = AppCommands(shell)

    def make() -> QWidget:
        from designer.gui.panels.app_tab.page import AppPage

        return AppPage(shell, commands)

    shell.add_style(_STYLE)
    shell.add_page("right", "App", make, 20, "Ctrl+Shift+A")
