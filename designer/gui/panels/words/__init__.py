"""The Words page, and the toolbar's language switch."""

from PySide6.QtWidgets import QWidget

from designer.gui.panels.words.switch import LanguageSwitch
from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    switch = LanguageSwitch(shell)

    def make() -> QWidget:
        from designer.gui.panels.words.page import WordsPage

        return WordsPage(shell, switch)

    shell.add_style("""
        QTableView { gridline-color: $border; selection-background-color: $selected; selection-color: $heading; }
        QTableView::item { padding: 0 2px; }
        QTableView QLineEdit { padding: 0 2px; border-radius: 0; }
    """)
    shell.add_tool(switch.button, "end")
    shell.add_page("drawer", "Words", make, 25)
