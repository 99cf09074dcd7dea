from pathlib import Path
from typing import Annotated

import typer

from designer import api
from designer.cli import host_options, options
from designer.cli.outputs import Force, print_notes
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
    device: host_options.Device = "",
    allow_network: host_options.AllowNetwork = False,
    real_time: Annotated[
        bool, typer.Option("--real-time", help="Give apps today's date, not the fixed one of a check.")
    ] = False,
    force: Force = False,
) -> None:
    """Save a full-height picture and the visible text of each cell."""
    from designer.check.reporting.reports import counted

    with progress_bar("Picturing") as step:
        result = api.shot(
            path,
            out,
            real_time=real_time,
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
    if result.findings:
        typer.echo(result.report, err=True, nl=False)
    print_notes(result.notes)
    typer.echo(f"Saved {counted(len(result.pictures), 'picture')} in {out}")
    # A script error is there to be seen in the picture, but an app that hangs leaves pictures missing.
    raise typer.Exit(1 if any(finding.rule == "hang" for finding in result.findings) else 0)


def register(app: typer.Typer) -> None:
    app.command("shot")(shot)
