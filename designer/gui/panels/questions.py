"""The action that writes a chat app's example questions from documents."""

from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton

from designer.gui.controls.dialogs import Form, typed_path
from designer.gui.controls.widgets import STRETCH, label, named, row
from designer.gui.shell import Shell

_TITLE = "Generate example questions"
_ABOUT = (
    "Choose what the assistant answers from: a folder of Markdown or text, or a JSONL file of chunks. "
    "The questions come from its headings, key topics and names, and replace the present ones."
)


def install(shell: Shell) -> None:
    action = shell.actions.make("Generate example &questions…", lambda: _ask_for_documents(shell))
    shell.add_actions("App", action)

    def follow() -> None:
        app = shell.workspace.content.app
        action.setEnabled(app is not None and app.template == "chat")

    shell.workspace.content_changed.connect(follow)
    follow()


def _ask_for_documents(shell: Shell) -> None:
    from designer.infer.questions import generate_questions, question_files

    project, app = shell.workspace.content.project, shell.workspace.content.app
    if app is None:
        return
    field = named(QLineEdit(placeholderText="The path of a folder or a file"), "Documents")
    folder, file = (QPushButton(text, autoDefault=False) for text in ("Choose a folder…", "Choose a file…"))
    start = str(project.root)

    def take(path: str) -> None:
        field.setText(path or field.text())

    def submit() -> None:
        questions = generate_questions(typed_path(field.text(), project.root))
        if shell.workspace.edits.apply(_TITLE, question_files(project, app, questions)):
            shell.workspace.set_view(state="empty")

    folder.clicked.connect(lambda: take(QFileDialog.getExistingDirectory(folder, _TITLE, start)))
    file.clicked.connect(
        lambda: take(QFileDialog.getOpenFileName(file, _TITLE, start, "Chunks (*.jsonl *.ndjson)")[0])
    )
    about = label(_ABOUT, "muted", wrap=True)
    form = Form(shell.window, _TITLE, "Generate", about, field, row(folder, file, STRETCH), submit=submit)
    field.setFocus()
    form.exec()
