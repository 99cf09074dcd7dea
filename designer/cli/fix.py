from pathlib import Path
from typing import Annotated

import typer

from designer import api
from designer.cli import options
from designer.cli.check import LevelName
from designer.cli.progress import progress_bar


def fix(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the changes, and write nothing.")] = False,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, metavar="AA|AAA", help="The WCAG level to reach.")
    ] = LevelName.AA,
    host: options.Host = None,
) -> None:
    """Change the tokens that fail on contrast to the nearest colours that pass. Exits with 1 if errors remain."""
    from designer.check.reporting.reports import counted

    with progress_bar("Checking") as step:
        fixed = api.fix(folder, level=level.value, host=host, dry_run=dry_run, progress=step)
    for change in fixed.changes:
        typer.echo(change)
    verb = "Would change" if dry_run else "Changed"
    typer.echo(
        f"{verb} {counted(len(fixed.changes), 'token')}" if fixed.changes else "No token needs to change"
    )
    if fixed.remaining:
        typer.echo(f"No change of a token mends these:\n{fixed.remaining}", err=True)
    raise typer.Exit(2 if fixed.incomplete else int(fixed.errors_remain))


def register(app: typer.Typer) -> None:
    app.command("fix")(fix)
