"""The App page of the right dock. Its controls are made anew only when the app or its template changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from designer.builder.built import size_text
from designer.gui.controls.widgets import STRETCH, ActionButton, ElidedLabel, column, frame, label, named
from designer.gui.model.content import Content
from designer.gui.panels.app_tab.app_commands import AppCommands
from designer.gui.panels.app_tab.controls import captioned, section
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.gui.panels.app_tab.settings import Settings
from designer.gui.panels.app_tab.tool_settings import ToolSettings
from designer.gui.shell import Shell
from designer.project.templates import LAYOUT_TEMPLATE, load_template, template_names


class AppPage(QScrollArea):
    def __init__(self, shell: Shell, commands: AppCommands) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("App settings")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._shell, self._workspace, self._commands = shell, shell.workspace, commands
        self._made_for: object = None
        self.edited: EditedApp | None = None
        self._workspace.view_changed.connect(self._follow)
        self._workspace.reviewed.connect(self._look_at_panes)
        shell.chrome.changed.connect(self._repaint_icons)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        self._look_at_panes()

    def _repaint_icons(self) -> None:
        self._made_for = None
        self._follow()
        self._look_at_panes()

    def _look_at_panes(self) -> None:
        if self.edited and self.isVisible():
            self.edited.look_at_panes()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        content = self._workspace.content
        app, names = content.app, [app.name for app in content.project.apps]
        known = (*template_names(), LAYOUT_TEMPLATE)
        is_editable = app and not app.plain and not app.problem and app.template in known
        wanted = (app.path, app.template, names) if app and is_editable else _facts(content)
        if wanted != self._made_for:
            self._made_for = wanted
            self._replace(content, is_editable=bool(is_editable))
        if self.edited:
            self.edited.changed.emit()

    def _replace(self, content: Content, *, is_editable: bool) -> None:
        if self.edited:
            self.edited.close()
        # Later, since one of its own controls may be what led here.
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()
        body, app, self.edited = frame(layout := column(margins=(2, 6, 6, 8), gap=16)), content.app, None
        if app and is_editable:
            self.edited = EditedApp(self._shell, app, load_template(app.template), body)
            layout.addWidget(Settings(self.edited))
            layout.addWidget(ToolSettings(self.edited))
        else:
            lines = [captioned(name, ElidedLabel(value)) for name, value in _facts(content).items()]
            layout.addWidget(section("App", *lines, label(_hint(content), "muted", wrap=True)))
        layout.addLayout(column(self._buttons(content), STRETCH))
        self.setWidget(body)

    def _buttons(self, content: Content) -> QWidget:
        commands, actions, grid = self._commands, self._shell.actions, QGridLayout()
        if content.app is None:
            return ActionButton(actions.add_app)
        if content.app.plain:
            return ActionButton(actions.show_folder)
        customise = QPushButton("Customise template…")
        customise.setMenu(commands.blocks)
        grid.addWidget(customise, 0, 0, 1, 3)
        for at, action in enumerate((commands.duplicate, commands.rename, commands.delete)):
            one = named(QPushButton(action.iconText().split()[0]), action.iconText())
            one.clicked.connect(action.trigger)
            grid.addWidget(one, 1, at)
        grid.setContentsMargins(0, 0, 0, 0)
        return section("This app", frame(grid))


def _facts(content: Content) -> dict[str, str]:
    if (app := content.app) is None:
        return {}
    if app.url:
        return {"Address": app.url, "Samples": str(len(content.fixture_names))}
    size = size_text(content.built.size) if content.built else "–"
    return {
        "File" if app.plain else "Folder": app.path.name,
        "Size": size,
        "Samples": str(len(content.fixture_names)),
    }


def _hint(content: Content) -> str:
    if content.app is None:
        return "This project has no apps yet."
    if content.app.url:
        return "This app runs on a development server. Change it in your editor, and it updates here."
    if content.app.plain:
        return "Plain HTML has no template, and so no options. Change it in the Element or Code tab."
    return "The settings are back once the mistake in app.toml is mended."
