import re
import sys
from contextlib import nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli import host_options, options
from designer.cli.progress import print_count, progress_bar

if TYPE_CHECKING:
    from designer.check.context import Context
    from designer.check.findings import Report


class Format(StrEnum):
    text = "text"
    json = "json"
    junit = "junit"
    html = "html"


class LevelName(StrEnum):
    AA = "AA"
    AAA = "AAA"


def check(
    path: options.Target,
    rule: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this rule. Repeatable.")] = None,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, metavar="AA|AAA", help="The WCAG level for contrast.")
    ] = LevelName.AA,
    report_format: Annotated[Format, typer.Option("--format", help="The form of the report.")] = Format.text,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report here, not to stdout.")
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Keep these cells' pictures as the visual baselines.")
    ] = False,
    shard: Annotated[
        str, typer.Option(metavar="I/N", help="Only share I of N of the apps, for a CI matrix.")
    ] = "1/1",
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Check every app afresh, and keep no results.")
    ] = False,
    jobs: Annotated[
        int,
        typer.Option(
            min=0,
            max=64,
            metavar="N",
            show_default=False,
            help="Browsers to run at once. Default: one a core, up to 4.",
        ),
    ] = 0,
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
    locale: host_options.Locale = "",
    time_zone: host_options.TimeZone = "",
    display_mode: host_options.DisplayMode = "",
    allow_network: host_options.AllowNetwork = False,
) -> None:
    """Run the rules, with no display. Exits with 1 if there are errors, and 2 if an app cannot be read."""
    from designer.base.files import write_atomically
    from designer.check.findings import UNREADABLE
    from designer.check.reporting.reports import printable, summary
    from designer.check.rule import choose_rules
    from designer.check.running.run import context_for, run_check
    from designer.check.running.workers import Workers
    from designer.cli.browser import open_browser
    from designer.project.load import load_project

    project, rules = load_project(path), choose_rules(rule or ())
    if accept and not any(one.id == "visual" for one in rules):
        raise DesignerError("--accept keeps the pictures of the visual rule, so add --rule visual")
    chosen = options.selection(apps, fixtures, states, widths, schemes, host, data)
    setting = host_options.host_setting(locale, time_zone, display_mode, allow_network)
    chosen = replace(chosen, setting=setting, shard=_parse_shard(shard))
    with open_browser() as browser:
        with nullcontext(print_count) if progress else progress_bar("Checking") as step:
            report = run_check(
                project,
                chosen,
                rules,
                browser,
                step,
                level=level.value,
                accept=accept,
                cached=not no_cache,
                workers=Workers(open_browser, jobs),
            )
        text = _render(report, report_format, context_for(project, chosen, browser, level.value))
    if out:
        write_atomically(out, text)
        typer.echo(f"{summary(report)}. The report is in {out}", err=True)
    else:
        sys.stdout.write(text)
    unreadable = [finding for finding in report.findings if finding.rule == UNREADABLE]
    for finding in unreadable:
        typer.echo(printable(f"mcp-designer: {finding.app} was not checked: {finding.message}"), err=True)
    raise typer.Exit(2 if unreadable else 1 if report.count("error") else 0)


def _parse_shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise DesignerError(f"--shard takes I/N with I from 1 to N, such as 2/4, and not {text!r}")
    return int(found[1]), int(found[2])


def _render(report: "Report", form: Format, context: "Context") -> str:
    from designer.check.reporting.junit import as_junit
    from designer.check.reporting.reports import as_json, as_text

    if form is Format.html:
        from designer.check.reporting.html_report import as_html

        return as_html(report, context)
    if form is Format.junit:
        return as_junit(report, context)
    return as_json(report) if form is Format.json else as_text(report)


def register(app: typer.Typer) -> None:
    app.command("check")(check)
