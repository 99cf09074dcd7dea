from pathlib import Path
from typing import Annotated

import typer


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    out: Annotated[
        Path, typer.Option("--out", metavar="OUT", help="The hand-off folder. Other files in it stay.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Export even if the check finds errors.")] = False,
) -> None:
    """Check the project, then write its apps, fixtures, manifest, specification and review page."""
    from designer.check.reporting.reports import as_text, counted
    from designer.check.rule import all_rules
    from designer.check.running.cells import Selection
    from designer.check.running.run import run_check
    from designer.check.running.workers import Workers
    from designer.cli.browser import open_browser
    from designer.cli.progress import progress_bar
    from designer.export.handoff import check_destination, handoff_files, write_handoff
    from designer.project.load import load_designed_project

    project = load_designed_project(folder)
    check_destination(project, out)
    files = handoff_files(project)
    with open_browser() as browser, progress_bar("Checking") as step:
        report = run_check(project, Selection(), all_rules(), browser, step, workers=Workers(open_browser))
    if report.findings:
        typer.echo(as_text(report), err=True, nl=False)
    if report.count("error") and not force:
        typer.echo("Nothing was exported. Mend the errors, or use --force.", err=True)
        raise typer.Exit(1)
    write_handoff(files, out)
    typer.echo(f"Exported {counted(len(project.apps), 'app')} to {out}")


def register(app: typer.Typer) -> None:
    app.command("export")(export)
