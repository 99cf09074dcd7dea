from pathlib import Path
from typing import Annotated

import typer


def questions(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    source: Annotated[
        Path,
        typer.Argument(metavar="SOURCE", help="A folder of Markdown or text, or a JSONL file of chunks."),
    ],
    app: Annotated[
        str | None, typer.Option(metavar="NAME", help="The chat app, if there are several.")
    ] = None,
) -> None:
    """Write a chat app's example questions from the documents that it answers from."""
    from designer.infer.questions import QUESTION_OPTIONS, chat_app, generate_questions, question_files
    from designer.live.output import printable
    from designer.project.edits import write_files
    from designer.project.load import load_designed_project

    project = load_designed_project(folder)
    chat = chat_app(project, app)
    found = generate_questions(source)
    write_files(question_files(project, chat, found), project.root)
    typer.echo("\n".join(map(printable, found)))
    for key in QUESTION_OPTIONS:
        if (old := chat.options.get(key)) and old not in found:
            typer.echo(printable(f"Replaced the question: {old}"), err=True)
    if len(found) < len(QUESTION_OPTIONS):
        typer.echo(f"The documents gave only {len(found)} of {len(QUESTION_OPTIONS)} questions.", err=True)


def register(app: typer.Typer) -> None:
    app.command("questions")(questions)
