"""Offers to write a page that loads files from beside it as one file."""

from pathlib import Path

from PySide6.QtCore import QObject

from designer.base.errors import DesignerError
from designer.gui.shell import Shell


class OneFileOffer(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell = shell
        self._offered: set[Path] = set()
        self.action = shell.actions.make(
            "Write as &one file", self._write, "", "Inline the files beside this page"
        )
        self.action.setEnabled(False)
        shell.add_actions("Host", self.action)
        shell.workspace.reviewed.connect(self._follow)

    def _follow(self) -> None:
        workspace = self._shell.workspace
        app, has_files = workspace.content.app, any(path.is_file() for path in workspace.board.siblings)
        self.action.setEnabled(has_files)
        if app and has_files and app.path not in self._offered:
            self._offered.add(app.path)
            text = f"{app.name} is several files, and a host takes only one."
            self._shell.notify(text, "Write as one file", self._write)

    def _write(self) -> None:
        from designer.export.inlined import default_destination, write_inlined

        content = self._shell.workspace.content
        if content.app is None:
            return
        try:
            write_inlined(content.project, content.app, out := default_destination(content.app))
        except DesignerError as error:
            self._shell.notify(f"Not written: {error}")
        else:
            self._shell.notify(f"Wrote {out.name} beside the page.")
