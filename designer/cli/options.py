"""The options with which `check` and `shot` choose cells."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from designer.base.limits import MAX_WIDTH, MIN_WIDTH

if TYPE_CHECKING:
    from designer.check.running.cells import Selection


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


Target = Annotated[
    Path, typer.Argument(metavar="PATH", help="A project, a folder of HTML files, or one HTML file.")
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


def selection(
    apps: Apps, fixtures: Fixtures, states: States, widths: Widths, schemes: Schemes, host: Host, data: Data
) -> "Selection":
    from designer.check.running.cells import Selection

    return Selection(
        apps=apps or (),
        fixtures=fixtures or (),
        states=[state.value for state in states or ()],
        widths=widths or (),
        schemes=[scheme.value for scheme in schemes or ()],
        host=host,
        data=data,
    )
