"""The Data tree, from which fields are dragged into a layout."""

from PySide6.QtWidgets import QWidget

from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    def make_page() -> QWidget:
        from designer.gui.panels.data_tree.page import DataTreePage

        return DataTreePage(shell)

    shell.add_page("left", "Data tree", make_page, 30)
    shell.label_page("Data tree", "Data")
