"""New app: a gallery of the recipes, and of the templates shown on the designer's own data."""

from pathlib import Path

from designer.gui.shell import Shell

_STYLE = """
QPlainTextEdit[kind="paste"] { border: 1px dashed $outline; placeholder-text-color: $muted; }
QPlainTextEdit[kind="paste"]:focus { border: 1px solid $accent; }
"""


def install(shell: Shell) -> None:
    def ask(data: Path | str | None) -> None:
        from designer.gui.panels.new_app.dialog import NewAppDialog

        if not shell.workspace.content.project.plain:
            NewAppDialog(shell, data).open()

    shell.add_style(_STYLE)
    shell.commands.new_app_wanted.connect(ask)
