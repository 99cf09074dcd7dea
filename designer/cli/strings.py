from pathlib import Path
from typing import Annotated

import typer


def strings(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A project.")],
    tags: Annotated[
        list[str] | None,
        typer.Option(
            "--language", metavar="TAG", help="Such as de or pt-BR. Repeatable. By default those listed."
        ),
    ] = None,
) -> None:
    """Add a language to a project, and write or update its locales/TAG.po."""
    from designer.base.errors import DesignerError, shown_path
    from designer.builder.words import words_of
    from designer.languages.edits import language_files, read_catalog
    from designer.languages.tags import PSEUDO, canonical, catalog_file, languages_of
    from designer.project.edits import write_files
    from designer.project.load import load_designed_project

    project = load_designed_project(folder)
    chosen = list(dict.fromkeys(map(canonical, tags or languages_of(project)[1:])))
    if not chosen:
        raise DesignerError("the project has no other language yet. Name one, as in --language de")
    words = [word for app in project.apps for word in words_of(project, app)]
    for tag in chosen:
        write_files(language_files(project, tag, words), project.root)
        project = load_designed_project(folder)
        if tag != PSEUDO:
            entries = [message for message in read_catalog(project, tag) if message.id]
            left = sum(message.fuzzy or not any(message.string or "") for message in entries)
            file = shown_path(catalog_file(project.root, tag), project.root)
            typer.echo(f"{file}: {len(entries)} texts, {left} to translate")


def register(app: typer.Typer) -> None:
    app.command("strings")(strings)
