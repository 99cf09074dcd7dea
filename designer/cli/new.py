from pathlib import Path
from typing import Annotated

import typer


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[bool, typer.Option("--empty", help="Only the theme, and no apps.")] = False,
) -> None:
    """Make a project with one app for each template."""
    from designer.project.scaffold import create_project

    create_project(folder, empty=empty)
    typer.echo(f"Made a project in {folder}")


def register(app: typer.Typer) -> None:
    app.command("new")(new)
