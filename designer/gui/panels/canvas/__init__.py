"""Editing a layout by hand: Design and Try, the canvas, Layers and Insert."""

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from designer.gui.controls.widgets import segments
from designer.gui.panels.canvas.commands import CanvasCommands
from designer.gui.panels.canvas.drops import BoardDrops
from designer.gui.panels.canvas.keys import CanvasKeys
from designer.gui.panels.canvas.surface import Surface
from designer.gui.shell import Shell

_STYLE = """
QTreeWidget#layers::item, QTreeWidget#layers::branch { background: transparent; }
"""


def install(shell: Shell) -> None:
    surface = Surface(shell)
    commands = CanvasCommands(shell, surface)
    keys = CanvasKeys(shell, surface, commands)
    BoardDrops(shell, surface)

    def make_page() -> QWidget:
        from designer.gui.panels.canvas.page import LayersPage

        page = LayersPage(shell, surface, commands)
        keys.layers = page.layers
        return page

    shell.add_page("left", "Layers", make_page, 20, "L")
    shell.add_style(_STYLE)
    _add_modes(shell, commands)


def _add_modes(shell: Shell, commands: CanvasCommands) -> None:
    editor, inspection, make = shell.workspace.layout, shell.workspace.inspection, shell.actions.make
    design = make("Design", lambda: editor.set_designing(True), tip="A click selects  (E switches)")
    trying = make("Try", lambda: editor.set_designing(False), tip="The app runs  (E switches)")
    switch = make("Switch Design and Try", lambda: editor.set_designing(not editor.designing), "E")
    group, control = QActionGroup(shell.window), segments([design, trying])
    for action in (design, trying):
        group.addAction(action).setCheckable(True)

    def follow() -> None:
        (design if editor.designing else trying).setChecked(True)
        control.setVisible(editor.file is not None)
        for action in (switch, commands.show_hidden):
            action.setEnabled(editor.file is not None)
        # Design is to a layout what Inspect is to any other app.
        if editor.file and inspection.picking:
            inspection.set_picking(False)
            editor.set_designing(True)

    shell.add_tool(control, "start")
    shell.add_actions("View", switch, commands.show_hidden)
    for signal in (editor.changed, editor.mode_changed, inspection.changed):
        signal.connect(follow)
    follow()
