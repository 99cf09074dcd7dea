"""Shared by the commands that write where the user may have files."""

from collections.abc import Iterable
from typing import Annotated

import typer

Force = Annotated[
    bool,
    typer.Option(
        "--force", help="Replace files that are yours or were changed, keeping each as NAME.backup."
    ),
]


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        typer.echo(note, err=True)
