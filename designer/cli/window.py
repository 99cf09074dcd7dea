from pathlib import Path
from typing import Annotated

import typer

from designer.cli.start import show_window


def open_window(
    path: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATH]", help="A folder, a file or a URL. By default the last project, or the starter."
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The fixture for an app at a URL.")
    ] = None,
    from_desktop: Annotated[bool, typer.Option("--from-desktop", hidden=True)] = False,
) -> None:
    """Open the window. This is what runs when no command is given."""
    raise typer.Exit(show_window(path, data, from_desktop=from_desktop))


def register(app: typer.Typer) -> None:
    app.command("open")(open_window)
