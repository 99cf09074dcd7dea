from pathlib import Path
from typing import Annotated

import typer

from designer import api
from designer.cli.outputs import print_notes
from designer.cli.progress import progress_bar


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    out: Annotated[
        Path, typer.Option("--out", metavar="OUT", help="The hand-off folder. Other files in it stay.")
    ],
    force: Annotated[
        bool,
        typer.Option(
            "--force",
            help="Export even if the check finds errors. Replace files that are yours, keeping each as NAME.backup.",
        ),
    ] = False,
    apps: Annotated[
        list[str] | None,
        typer.Option("--app", metavar="NAME", help="Only this app; others in the folder stay. Repeatable."),
    ] = None,
    no_check: Annotated[bool, typer.Option("--no-check", help="Export without checking first.")] = False,
) -> None:
    """Check the project, then write its apps, fixtures, manifest, specification and review page."""
    from designer.check.reporting.reports import counted

    with progress_bar("Exporting") as step:
        result = api.export(folder, out, apps=apps or (), check=not no_check, force=force, progress=step)
    if result.check and result.check.findings:
        typer.echo(result.check.report, err=True, nl=False)
    if not result.exported:
        typer.echo("Nothing was exported. Mend the errors, or use --force.", err=True)
        raise typer.Exit(1)
    print_notes(result.notes)
    typer.echo(f"Exported {counted(len(result.apps), 'app')} to {out}")
    for file in result.removed:
        typer.echo(f"Removed {file.relative_to(out).as_posix()}")


def register(app: typer.Typer) -> None:
    app.command("export")(export)
