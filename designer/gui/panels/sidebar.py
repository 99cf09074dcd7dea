"""The lists of apps and of their sample data."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from designer.gui.actions import Actions
from designer.gui.chrome import Chrome
from designer.gui.controls.row_list import ROW_HEIGHT, Row, RowList
from designer.gui.controls.widgets import STRETCH, column, icon_button, label, row
from designer.gui.model.workspace import Workspace
from designer.project.model import App


class Sidebar(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions, chrome: Chrome) -> None:
        super().__init__()
        self._workspace = workspace
        self.apps, self.fixtures = RowList("Apps", chrome), RowList("Sample data", chrome)
        self.apps.chosen.connect(lambda name: workspace.set_view(app=name))
        self.fixtures.chosen.connect(self._choose_fixture)
        self._hint = label("None yet. Drop a JSON file on the window.", "muted", wrap=True)
        self._hint.setContentsMargins(8, 0, 4, 0)
        layout = column(gap=2)
        for title, add, items in (
            ("APPS", actions.add_app, self.apps),
            ("SAMPLE DATA", actions.add_fixture, self.fixtures),
        ):
            layout.addLayout(row(label(title, "heading"), STRETCH, icon_button(add), margins=(8, 6, 0, 2)))
            layout.addWidget(items, 100)
        layout.addWidget(self._hint)
        layout.addStretch(1)
        self.setLayout(layout)
        self.setMinimumWidth(140)
        for signal in (workspace.view_changed, workspace.reviewed):
            signal.connect(self._follow)
        self._follow()

    def _choose_fixture(self, name: str) -> None:
        # Loading, empty and error look the same with every fixture.
        state = self._workspace.view.state
        self._workspace.set_view(fixture=name, state=state if state == "updating" else "data")

    def _follow(self) -> None:
        workspace = self._workspace
        content = workspace.content
        errors = Counter(finding.app for finding in workspace.findings if finding.severity == "error")
        others = Counter(finding.app for finding in workspace.findings if finding.severity != "error")
        broken = {app.name for app in content.project.apps if app.problem}
        errors.update(broken | ({content.app.name} if content.app and content.problems else set()))
        apps = [_app_row(app, errors[app.name], others[app.name]) for app in content.project.apps]
        fixtures = [Row(name, name, "data", tip=name) for name in content.fixture_names]
        for items, rows, current in (
            (self.apps, apps, workspace.view.app),
            (self.fixtures, fixtures, workspace.view.fixture),
        ):
            items.show_rows(rows, current)
            items.setMinimumHeight(min(len(rows), 2) * ROW_HEIGHT)
            items.setMaximumHeight(len(rows) * ROW_HEIGHT + 2)
        self._hint.setVisible(content.app is not None and not fixtures)


def _app_row(app: App, errors: int, warnings: int) -> Row:
    """Findings and commands know an app by its name, so it shows where the title does not give it away."""
    name = "" if app.title.casefold().replace(" ", "-") == app.name.casefold().replace(" ", "-") else app.name
    figure, role = (
        (str(errors), "error") if errors else (str(warnings), "warning") if warnings else (name, "muted")
    )
    return Row(app.name, app.title, "file" if app.plain else "app", figure, role, app.name)
