"""Keeps a live result, or a server's app, in the open folder. Each returns what it did, in words."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from designer.base.errors import DesignerError, shown_path
from designer.base.outputs import remember
from designer.gui.controls.dialogs import Form
from designer.gui.controls.widgets import label, named
from designer.gui.panels.server.session import LiveSession
from designer.gui.shell import Shell
from designer.live.names import safe_name
from designer.live.pull import name_in, pull_folder, pulled_files, pulled_owner
from designer.project.edits import Files
from designer.project.model import App
from designer.project.scaffold import new_fixture_path


def apply(shell: Shell, title: str, files: Files) -> None:
    edits = shell.workspace.edits
    if not edits.apply(title, files):
        raise DesignerError(edits.failure.describe() if edits.failure else "the files cannot be written")


def save_fixture(parent: QWidget, shell: Shell, session: LiveSession, shown: App | None) -> str:
    if (call := session.call) is None:
        return ""
    workspace, saved = shell.workspace, []
    apps, name = named(QComboBox(), "App"), named(QLineEdit("live"), "Sample name")
    apps.addItems([app.name for app in workspace.content.project.apps])
    apps.setCurrentText(shown.name if shown else workspace.view.app or "")
    fields = QFormLayout()
    fields.addRow("&Name", name)
    fields.addRow("For the &app", apps)

    def submit() -> None:
        project = workspace.content.project
        app = project.app(apps.currentText())
        if not name.text().strip():
            raise DesignerError("Type a name for the sample.")
        path = new_fixture_path(project, app, safe_name(name.text()))
        apply(shell, f"Save the sample {path.stem}", {path: call.relay.fixture_text()})
        workspace.set_view(app=app.name, fixture=path.stem, state="data")
        saved.append(f"Saved {shown_path(path, project.root)}")

    about = "The arguments and the answers to the app's calls are saved too. This is the server's real data."
    form = Form(
        parent, "Save as sample data", "Save", label(about, "muted", wrap=True), fields, submit=submit
    )
    name.selectAll()
    name.setFocus()
    return saved[0] if form.exec() else ""


def save_app(shell: Shell, session: LiveSession) -> str:
    """As `pull` would."""
    if not (session.server_info and session.tool and session.app):
        return ""
    root = shell.workspace.content.project.root
    relay = session.call.relay if session.call else None
    stem = pull_folder(root) / name_in(pull_folder(root), session.tool, [])
    try:
        files = pulled_files(stem, session.server_info, session.tool, session.app, relay)
        if not shell.commands.may_replace(files, pulled_owner):
            return ""
        apply(shell, f"Save the app {stem.name}", files)
        remember(files)
    except DesignerError as error:
        session.fail(str(error))
        return ""
    return f"Saved {shown_path(stem, root)}.html"
