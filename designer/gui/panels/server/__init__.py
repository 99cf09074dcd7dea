"""The Server window, and new apps from a tools list or an analysis."""

from functools import cache
from typing import TYPE_CHECKING

from designer.gui.shell import Shell

if TYPE_CHECKING:
    from designer.gui.panels.server.window import ServerWindow

_STYLE = """
QPlainTextEdit[kind="entry"] { border: 1px solid $border; }
QPlainTextEdit[kind="entry"]:focus { border-color: $accent; }
QPlainTextEdit[kind="failure"] { background: transparent; padding: 0; }
"""


def install(shell: Shell) -> None:
    @cache
    def server_window() -> "ServerWindow":
        from designer.gui.panels.server.window import ServerWindow

        return ServerWindow(shell)

    def add_apps() -> None:
        from designer.gui.panels.server.new_apps import add_from_file

        add_from_file(shell)

    make = shell.actions.make
    live = make(
        "Li&ve server…", lambda: server_window().present(), "Ctrl+Shift+L", "Try an MCP server's tools"
    )
    shell.add_actions("App", live, make("Add apps from a &tools list or analysis…", add_apps))
    shell.add_style(_STYLE)
