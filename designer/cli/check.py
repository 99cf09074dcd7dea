import re
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from designer import api
from designer.base.errors import DesignerError
from designer.cli import host_options, options
from designer.cli.outputs import Force, print_notes
from designer.cli.progress import print_count, progress_bar


class Format(StrEnum):
    text = "text"
    json = "json"
    junit = "junit"
    html = "html"


class LevelName(StrEnum):
    AA = "AA"
    AAA = "AAA"


class Directory(StrEnum):
    claude = "claude"
    chatgpt = "chatgpt"


def check(
    path: options.Target,
    rule: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this rule. Repeatable.")] = None,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, metavar="AA|AAA", help="The WCAG level for contrast.")
    ] = LevelName.AA,
    depth: Annotated[
        int, typer.Option(min=0, max=5, metavar="N", help="How many presses deep to go. 0 presses nothing.")
    ] = 2,
    quick: Annotated[
        bool, typer.Option("--quick", help="Only the default fixture, at the narrowest and the widest width.")
    ] = False,
    ready: Annotated[
        Directory | None, typer.Option(case_sensitive=False, help="Also judge this directory's guidelines.")
    ] = None,
    screenshots: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="With --ready: write the directory's screenshots here."),
    ] = None,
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
    device: host_options.Device = "",
    allow_network: host_options.AllowNetwork = False,
    force: Force = False,
) -> None:
    """Run the rules, with no display. Exits with 1 if there are errors, and 2 if an app cannot be read."""
    from designer.check.findings import UNREADABLE
    from designer.check.reporting.reports import printable

    with nullcontext(print_count) if progress else progress_bar("Checking") as step:
        result = api.check(
            path,
            rules=rule or (),
            level=level.value,
            depth=depth,
            quick=quick,
            ready=ready.value if ready else None,
            screenshots=screenshots,
            accept=accept,
            shard=_parse_shard(shard),
            cache=not no_cache,
            jobs=jobs,
            report_format=report_format.value,
            out=out,
            apps=apps or (),
            fixtures=fixtures or (),
            states=[state.value for state in states or ()],
            widths=widths or (),
            schemes=[scheme.value for scheme in schemes or ()],
            host=host,
            data=data,
            locale=locale,
            time_zone=time_zone,
            display_mode=display_mode,
            device=device,
            allow_network=allow_network,
            force=force,
            progress=step,
        )
    if out:
        print_notes([*result.notes, f"{result.summary}. The report is in {out}"])
    else:
        print_notes(result.notes)
        sys.stdout.write(result.report)
    unreadable = [finding for finding in result.findings if finding.rule == UNREADABLE]
    for finding in unreadable:
        typer.echo(printable(f"mcp-designer: {finding.app} was not checked: {finding.message}"), err=True)
    raise typer.Exit(2 if unreadable else 0 if result.passed else 1)


def _parse_shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise DesignerError(f"--shard takes I/N with I from 1 to N, such as 2/4, and not {text!r}")
    return int(found[1]), int(found[2])


def register(app: typer.Typer) -> None:
    app.command("check")(check)
