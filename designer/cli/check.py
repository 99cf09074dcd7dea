import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from designer.cli import options


class Format(StrEnum):
    text = "text"
    json = "json"


def check(
    path: options.Target,
    rule: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this rule. Repeatable.")] = None,
    report_format: Annotated[Format, typer.Option("--format", help="The form of the report.")] = Format.text,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report here, not to stdout.")
    ] = None,
    progress: Annotated[
        bool, typer.Option("--progress", help="Print DONE/TOTAL lines to stderr, for programs.")
    ] = False,
    apps: options.Apps = None,
    fixtures: options.Fixtures = None,
    states: options.States = None,
    widths: options.Widths = None,
    schemes: options.Schemes = None,
    host: options.Host = None,
    data: options.Data = None,
) -> None:
    """Run the rules, with no display. Exits with 1 if there are errors."""
    from designer.base.files import write_atomically
    from designer.check import reports
    from designer.check.rule import choose_rules
    from designer.check.run import run_check
    from designer.cli.browser import open_browser, show_progress
    from designer.project.load import load_project

    project, rules = load_project(path), choose_rules(rule or ())
    chosen = options.selection(apps, fixtures, states, widths, schemes, host, data)
    with open_browser() as browser:
        report = run_check(project, chosen, rules, browser, _print_count if progress else show_progress)
    text = reports.as_json(report) if report_format is Format.json else reports.as_text(report)
    if out:
        write_atomically(out, text)
        typer.echo(f"{reports.summary(report)}. The report is in {out}", err=True)
    else:
        sys.stdout.write(text)
    raise typer.Exit(1 if report.count("error") else 0)


def _print_count(done: int, total: int) -> None:
    print(f"{done}/{total}", file=sys.stderr, flush=True)


def register(app: typer.Typer) -> None:
    app.command("check")(check)
