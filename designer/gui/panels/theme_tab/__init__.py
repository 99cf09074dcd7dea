"""The Theme tab and the Theme menu."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from designer.gui.shell import Shell
from designer.theme.shipped import shipped_names, theme_title

if TYPE_CHECKING:
    from designer.gui.panels.theme_tab.commands import ThemeCommands


def install(shell: Shell) -> None:
    # The rest is imported when it is first used, to keep it out of the launch.
    @cache
    def commands() -> "ThemeCommands":
        from designer.gui.panels.theme_tab.commands import ThemeCommands

        return ThemeCommands(shell)

    def page() -> QWidget:
        from designer.gui.panels.theme_tab.page import ThemePage

        return ThemePage(shell, commands())

    def use(name: str) -> None:
        commands().use(name)

    make = shell.actions.make
    shipped = [make(f"Use {theme_title(name)}", partial(use, name)) for name in shipped_names()]
    others = [
        make("&Derive from a brand colour…", lambda: commands().ask_brand()),
        make("&Import tokens or CSS…", lambda: commands().ask_import()),
        make("&Export as a token file…", lambda: commands().ask_export(".tokens.json")),
        make("Export as &CSS…", lambda: commands().ask_export(".css")),
    ]

    def follow() -> None:
        for action in (*shipped, *others):
            action.setEnabled(not shell.workspace.content.project.plain)

    shell.add_page("right", "Theme", page, 30, "Ctrl+Shift+T")
    shell.add_actions("Theme", *shipped)
    shell.add_actions("Theme", *others)
    shell.workspace.opened.connect(follow)
    follow()
