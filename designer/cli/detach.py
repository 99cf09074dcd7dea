from pathlib import Path
from typing import Annotated

import typer

from designer import api
from designer.cli.outputs import print_notes


def detach(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project's folder.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="An app that is made from a template.")],
) -> None:
    """Turn a template's app into a layout that shows the same, and that you can edit freely."""
    detached = api.detach(folder, name)
    print_notes(detached.notes)
    typer.echo(f"{detached.name} is now a layout: {detached.path / 'layout.json'}")


def register(app: typer.Typer) -> None:
    app.command("detach")(detach)
