import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from designer.cli import host_options, options
from designer.cli.progress import progress_bar


def shot(
    path: options.Target,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the pictures.")],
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
    real_time: Annotated[
        bool, typer.Option("--real-time", help="Give apps today's date, not the fixed one of a check.")
    ] = False,
) -> None:
    """Save a full-height picture and the visible text of each cell."""
    from designer.base.errors import DesignerError
    from designer.check.reporting.reports import as_text, counted
    from designer.cli.browser import open_browser
    from designer.export.shots import save_shots
    from designer.project.load import load_project

    chosen = options.selection(apps, fixtures, states, widths, schemes, host, data)
    setting = host_options.host_setting(locale, time_zone, display_mode, allow_network)
    project = load_project(path)
    # Whoever sets TZ for this command wants to see that zone.
    with (
        open_browser(os.environ.get("TZ"), real_time=real_time) as browser,
        progress_bar("Picturing") as step,
    ):
        report = save_shots(project, replace(chosen, setting=setting), browser, out, step)
    if report.findings:
        typer.echo(as_text(report), err=True, nl=False)
    elif not report.cells:
        raise DesignerError(
            "there is no such cell to picture. An app that speaks LocalBosses has no error state"
        )
    typer.echo(f"Saved {counted(report.cells, 'picture')} in {out}")
    # A script error is there to be seen in the picture, but an app that hangs leaves pictures missing.
    raise typer.Exit(1 if any(finding.rule == "hang" for finding in report.findings) else 0)


def register(app: typer.Typer) -> None:
    app.command("shot")(shot)
