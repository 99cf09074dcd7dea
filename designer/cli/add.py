from pathlib import Path
from typing import Annotated

import typer


def add(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new app's name.")],
    template: Annotated[
        str | None, typer.Option(metavar="T", help="By default the template of that name, else grid.")
    ] = None,
) -> None:
    """Add an app, with its template's schema and sample data."""
    from designer.project.load import load_designed_project
    from designer.project.scaffold import DEFAULT_TEMPLATE, add_app
    from designer.project.templates import template_names

    template = template or (name if name in template_names() else DEFAULT_TEMPLATE)
    add_app(load_designed_project(folder).root, name, template)
    typer.echo(f"Added {folder / 'apps' / name} from the {template} template")


def register(app: typer.Typer) -> None:
    app.command("add")(add)
