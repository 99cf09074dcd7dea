from pathlib import Path
from typing import Annotated

import typer


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[bool, typer.Option("--empty", help="Only the theme, and no apps.")] = False,
    theme: Annotated[
        str, typer.Option(metavar="NAME", help="A shipped theme, such as high-contrast or host.")
    ] = "localbosses",
) -> None:
    """Make a project with one app for each template."""
    from designer.project.scaffold import create_project

    create_project(folder, empty=empty, theme=theme)
    typer.echo(f"Made a project in {folder}")


def register(app: typer.Typer) -> None:
    app.command("new")(new)
