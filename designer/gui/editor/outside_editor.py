"""Hands a file to the designer's own editor."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QFileDialog, QWidget

from designer.gui.model.preferences import Preferences

_KEY = "editor"


def choose_editor(parent: QWidget, preferences: Preferences) -> str:
    start = "/Applications" if sys.platform == "darwin" else preferences.text(_KEY)
    if program := QFileDialog.getOpenFileName(parent, "Choose your editor", start)[0]:
        preferences.set(_KEY, program)
    return program


def open_outside(path: Path, parent: QWidget, preferences: Preferences) -> bool:
    """The system's own choice is never used: for a script or a page it may be to run the file."""
    program = preferences.text(_KEY)
    if not (program and Path(program).exists()) and not (program := choose_editor(parent, preferences)):
        return True
    command = ["open", "-a", program] if program.endswith(".app") else [program]
    return bool(QProcess.startDetached(command[0], [*command[1:], str(path)])[0])
