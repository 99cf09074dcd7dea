import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class UsageFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"


def usage(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Logs, with one JSON object a line.")
    ],
    form: Annotated[UsageFormat, typer.Option("--format", metavar="text|json|html")] = UsageFormat.text,
    save_failed: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the payloads that failed as sample data in this project."),
    ] = None,
) -> None:
    """Report by week on logs from production. Exits with 1 if a target is missed."""
    from designer.live.output import printable
    from designer.project.load import load_project
    from designer.usage.failed_payloads import save_failed_payloads
    from designer.usage.reports import as_html, as_json, as_text
    from designer.usage.weeks import UsageReport

    for line in save_failed_payloads(files, load_project(save_failed)) if save_failed else ():
        typer.echo(printable(line), err=True)
    report = UsageReport(files)
    sys.stdout.write({"text": as_text, "json": as_json, "html": as_html}[form](report))
    raise typer.Exit(int(bool(report.missed)))


def register(app: typer.Typer) -> None:
    app.command("usage")(usage)
