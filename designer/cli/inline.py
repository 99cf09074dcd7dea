from pathlib import Path
from typing import Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli.outputs import Force, print_notes


def inline(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A built folder such as dist, or its HTML file.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default NAME.single.html beside the page.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a built page and its scripts, styles, pictures and fonts as one HTML file."""
    from designer.builder.built import size_text
    from designer.export.inlined import default_destination, write_inlined
    from designer.project.load import load_project

    project = load_project(path)
    pages = [app for app in project.apps if not app.name.endswith(".single")] or list(project.apps)
    if len(pages) != 1:
        raise DesignerError("name the one HTML file to inline", project.path)
    out = out or default_destination(pages[0])
    print_notes(write_inlined(project, pages[0], out, force=force).notes)
    typer.echo(f"Wrote {out} ({size_text(out.stat().st_size)})")


def register(app: typer.Typer) -> None:
    app.command("inline")(inline)
