"""The options with which `check` and `shot` choose cells."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from designer.base.limits import MAX_WIDTH, MIN_WIDTH


class StateName(StrEnum):
    loading = "loading"
    empty = "empty"
    data = "data"
    updating = "updating"
    error = "error"


class SchemeName(StrEnum):
    light = "light"
    dark = "dark"


def _cell_option(name: str, text: str, **more: Any) -> Any:
    return typer.Option(name, help=text, rich_help_panel="Cells", show_default=False, **more)


# Text, since a path would lose an address's slashes.
Target = Annotated[
    str,
    typer.Argument(
        metavar="PATH",
        help="A project, a folder of HTML files, one HTML file, or a development server's URL.",
    ),
]
Apps = Annotated[list[str] | None, _cell_option("--app", "Only this app. Repeatable.", metavar="NAME")]
Fixtures = Annotated[
    list[str] | None, _cell_option("--fixture", "Only this fixture. Repeatable.", metavar="NAME")
]
States = Annotated[list[StateName] | None, _cell_option("--state", "Only this state. Repeatable.")]
Widths = Annotated[
    list[int] | None,
    _cell_option("--width", "A width in px. Repeatable.", min=MIN_WIDTH, max=MAX_WIDTH, metavar="PX"),
]
Schemes = Annotated[list[SchemeName] | None, _cell_option("--scheme", "Only this scheme. Repeatable.")]
Host = Annotated[
    str | None,
    _cell_option("--host", "generic, localbosses, claude, chatgpt, vscode or goose.", metavar="NAME"),
]
Data = Annotated[
    Path | None, _cell_option("--data", "A fixture to use in place of the app's own.", metavar="FILE")
]
