"""Inspect: the toolbar's switch, the Element tab, and texts that are rewritten in place."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.errors import DesignerError
from designer.gui.shell import Shell
from designer.styling.element import Rewrite

_STYLE = """
QPushButton[kind="token"] { border-color: transparent; color: $muted; font-size: 12px; padding: 3px 4px; text-align: left; }
QPushButton[kind="token"]:focus { border-color: $accent; }
QPushButton[kind="token"]:disabled { color: $muted; }
QLabel[kind="ratio"] { color: $heading; font-size: 20px; font-weight: 700; }
QLabel[kind="passes"] {
    background: $success_fill; color: $success; font-size: 11px; font-weight: 600; border-radius: 9px; padding: 2px 8px; }
QPushButton[kind="picker"], QTextEdit[kind="chips"] {
    background: $sunken; color: $text; border: 1px solid $border; border-radius: 6px; }
QPushButton[kind="picker"] { padding: 0; min-height: 26px; }
QPushButton[kind="picker"]:hover { border-color: $outline; }
QPushButton[kind="picker"]:focus, QTextEdit[kind="chips"]:focus { border-color: $accent; }
QTextEdit[kind="chips"] { selection-background-color: $outline; selection-color: $heading; }
QPushButton[kind="add"] { color: $muted; font-size: 12px; border-color: $border; padding: 4px 10px; }
QPushButton[kind="add"]:focus { border-color: $accent; }
QPushButton[kind="fold"] { color: $heading; border-color: transparent; padding: 3px 0; text-align: left; }
QPushButton[kind="fold"]:focus { border-color: $accent; }
QLabel[kind="caption"] { color: $muted; font-size: 12px; }
QLabel[kind="differs"] { color: $accent; font-size: 12px; font-weight: 600; }
QLabel[kind="good"] { color: $success; font-size: 12px; }
QLabel[kind="section"] {
    color: $muted; font-size: 11px; font-weight: 600; border-top: 1px solid $border; margin-top: 7px; padding: 9px 0 1px 0; }
QLineEdit[kind="caption"] { font-size: 12px; padding: 5px 3px; }
"""
# The key and the icon. Alt+Left is Back, after one app has opened another.
_STEPS = {
    "parent": ("Alt+Up", "to-up"),
    "child": ("Alt+Down", "to-down"),
    "previous": ("Alt+PgUp", "to-left"),
    "next": ("Alt+PgDown", "to-right"),
}


def install(shell: Shell) -> None:
    inspection, editor = shell.workspace.inspection, shell.workspace.layout

    def toggle() -> None:
        inspection.set_picking(not inspection.picking)
        if inspection.picking:
            shell.show_page("Element")

    def follow() -> None:
        for control in (action, switch):
            control.setChecked(inspection.picking)
        # A layout has Design and Try in its place.
        switch.setVisible(editor.file is None)
        for tool in tools:
            tool.setEnabled(inspection.element is not None)

    def make_page() -> QWidget:
        from designer.gui.panels.element_tab.page import ElementPage

        return ElementPage(shell, action, tools)

    make = shell.actions.make
    tools = [
        make(f"Select the {way} element", partial(inspection.step, way), keys, icon=icon)
        for way, (keys, icon) in _STEPS.items()
    ]
    tools.append(make("Rewrite its text", inspection.rewrite, "F2", icon="rewrite"))
    action = make("&Inspect", toggle, "I", "Pick an element in a pane, and change it")
    action.setCheckable(True)
    switch = QPushButton("Inspect")
    switch.setCheckable(True)
    switch.setToolTip(action.toolTip())
    switch.clicked.connect(toggle)
    inspection.changed.connect(follow)
    inspection.picked.connect(partial(shell.show_page, "Element"))
    editor.changed.connect(follow)
    editor.picked.connect(partial(shell.show_page, "Element"))
    inspection.rewriting.connect(partial(_rewrite, shell, trial=True))
    inspection.rewritten.connect(partial(_rewrite, shell))
    shell.add_tool(switch)
    shell.add_actions("Edit", action)
    shell.add_page("right", "Element", make_page, 10)
    shell.add_style(_STYLE)
    follow()


def _rewrite(shell: Shell, rewrite: Rewrite, *, trial: bool = False) -> None:
    """A trial finds out whether the text can be changed, before the designer has typed in vain."""
    from designer.styling.texts import rewrite_text

    content = shell.workspace.content
    if content.app is None:
        return
    try:
        files = rewrite_text(content.project, content.app, content.fixture, rewrite)
    except DesignerError as error:
        outcome = f"“{rewrite.before}” cannot be changed here" if trial else f"“{rewrite.text}” was not used"
        shell.workspace.inspection.stop_rewriting()
        shell.notify(f"{outcome}: {error.problem.describe(content.project.root)}.")
    else:
        if not trial:
            shell.workspace.edits.apply("Rewrite a text", files)
