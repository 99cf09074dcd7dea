from pathlib import Path
from typing import Annotated

import typer


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[bool, typer.Option("--empty", help="Only the theme, and no apps.")] = False,
    theme: Annotated[
        str, typer.Option(metavar="NAME", help="A shipped theme, such as high-contrast or host.")
    ] = "localbosses",
    recipes: Annotated[
        bool, typer.Option("--recipes", help="One editable layout for each recipe, and not the templates.")
    ] = False,
) -> None:
    """Make a project with one app for each template, or for each recipe."""
    from designer.base.errors import DesignerError
    from designer.project.scaffold import create_project

    if empty and recipes:
        raise DesignerError("choose either --empty or --recipes")
    create_project(folder, empty=empty or recipes, theme=theme, recipes=recipes)
    typer.echo(f"Made a project in {folder}")


def register(app: typer.Typer) -> None:
    app.command("new")(new)
