"""What the current app is made of: its settings, the theme's tokens and the fixture."""

import json

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from designer.base.errors import DesignerError, shown_path
from designer.builder.built import size_text
from designer.gui.actions import Actions
from designer.gui.chrome import Chrome, monospace
from designer.gui.content import Content
from designer.gui.row_list import Row, RowList
from designer.gui.widgets import ElidedLabel, button, clipped, column, label, named
from designer.gui.workspace import Workspace
from designer.project.templates import load_template


class _Page(QWidget):
    """Draws itself only while it can be seen."""

    def __init__(self, workspace: Workspace, body: QWidget, *below: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._heading = ElidedLabel(kind="heading")
        self._hint = label(kind="muted", wrap=True)
        layout = column(self._heading, self._hint, *below, margins=(2, 6, 0, 6))
        layout.insertWidget(1, body, 1)
        self.setLayout(layout)
        workspace.view_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            heading, hint = self._draw(self._workspace.content)
            self._heading.setText(heading.upper())
            self._hint.setText(hint)

    def _draw(self, content: Content) -> tuple[str, str]:
        """Fills the body, and returns the lines above and below it."""
        raise NotImplementedError


class AppPage(_Page):
    def __init__(self, workspace: Workspace, actions: Actions, chrome: Chrome) -> None:
        self._rows = RowList("The app's settings", chrome, selectable=False)
        super().__init__(workspace, self._rows, button(actions.show_folder))

    def _draw(self, content: Content) -> tuple[str, str]:
        app = content.app
        if app is None:
            self._rows.show_rows([])
            return "No app", ""
        facts = {"File": app.path.name} if app.plain else {"Template": app.template, "Tool": app.tool or ""}
        facts["Size"] = size_text(content.built.size) if content.built else "–"
        try:
            options = {} if app.plain else load_template(app.template).options
        except DesignerError:
            options = {}
        rows = [Row(name, name, figure=value, tip=value) for name, value in facts.items()]
        for key, option in options.items():
            value = app.options.get(key, option.default)
            tip = f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}\n{option.help}".strip()
            role = "heading" if key in app.options else "muted"
            rows.append(Row(key, option.label, figure=_brief(value), figure_role=role, tip=tip))
        self._rows.show_rows(rows)
        file = app.path.name if app.plain else "app.toml or style.css"
        return app.title, f"Edit {file} in any editor, and the panes follow."


def _brief(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list | dict):
        return f"{len(value)} set" if value else "–"
    return str(value) or "–"


class ThemePage(_Page):
    def __init__(self, workspace: Workspace, chrome: Chrome) -> None:
        self._rows = RowList("Tokens", chrome, selectable=False)
        super().__init__(workspace, self._rows)

    def _draw(self, content: Content) -> tuple[str, str]:
        scheme, rows = self._workspace.view.scheme, []
        tokens = content.theme.tokens[scheme].values() if content.theme else ()
        for token in sorted(tokens, key=lambda token: token.colour is None):
            colour = token.colour
            figure = f"{colour.alpha:.0%}" if colour and colour.alpha < 1 else token.css
            tip = "\n".join(filter(None, (token.description, token.css, f"theme/{token.file.name}")))
            rows.append(Row(token.name, f"--{token.name}", swatch=colour, figure=figure, tip=tip))
        self._rows.show_rows(rows)
        if content.theme is None:
            return "No theme", "Plain HTML brings its own styles." if content.project.plain else ""
        return f"{content.theme.name} · {scheme}", "Edit a token in the theme folder, and every app follows."


class DataPage(_Page):
    def __init__(self, workspace: Workspace) -> None:
        self._shown = ""
        self._text = named(QPlainTextEdit(readOnly=True), "The fixture")
        self._text.setFont(monospace(11))
        super().__init__(workspace, self._text)

    def _draw(self, content: Content) -> tuple[str, str]:
        fixture = content.fixture
        if (text := clipped(fixture.text) if fixture else "") != self._shown:
            self._shown, place = text, self._text.verticalScrollBar().value()
            self._text.setPlainText(text)
            self._text.verticalScrollBar().setValue(place)
        if fixture is None:
            return "No fixture", "Drop a JSON file on the window to add one."
        return fixture.name, shown_path(fixture.path, content.project.root)
