from pathlib import Path
from typing import Annotated

import typer

from designer import api


def add(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new app's name.")],
    template: Annotated[
        str | None,
        typer.Option(
            metavar="T", help="By default the one that suits the data, or the template named NAME, or grid."
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A JSON response, a tool result, a model's reply, a CSV or .xlsx file or a JSON Schema.",
        ),
    ] = None,
    recipe: Annotated[
        str | None,
        typer.Option(metavar="R", help="An editable layout to start from, such as photo-carousel or cart."),
    ] = None,
    card: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="An Adaptive Card, or its template, to make a layout from."),
    ] = None,
) -> None:
    """Add an app: for your own data, from a recipe, or with its template's sample data."""
    from designer.live.output import printable
    from designer.project.recipes import find_recipe

    added = api.add_app(folder, name, template=template, data=data, recipe=recipe, card=card)
    source = f"{added.template} template" if recipe is None else f"{find_recipe(recipe).name} recipe"
    typer.echo(f"Added {folder / 'apps' / name} from the {source}")
    for note in added.notes:
        typer.echo(printable(note))


def register(app: typer.Typer) -> None:
    app.command("add")(add)
