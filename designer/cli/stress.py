from pathlib import Path
from typing import Annotated

import typer

from designer.cli.outputs import Force, print_notes


def stress(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A project, a folder of HTML files, or one.")],
    apps: Annotated[
        list[str] | None, typer.Option("--app", metavar="NAME", help="Repeatable. By default every app.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same files.")] = 0,
    force: Force = False,
) -> None:
    """Write stress-*.json fixtures: many rows, long text, missing fields, other scripts and more."""
    from designer.base.errors import DesignerError, shown_path
    from designer.base.outputs import write_remembered
    from designer.infer.stress import stress_files, stress_owner
    from designer.project.load import load_project

    project = load_project(path)
    files: dict[Path, str] = {}
    for app in [project.app(name) for name in apps] if apps else project.apps:
        try:
            files |= stress_files(project, app, seed)
        except DesignerError as error:
            if apps or len(project.apps) == 1:
                raise
            typer.echo(f"Skipped {app.name}: {error.problem.describe(project.root)}", err=True)
    if not files:
        raise DesignerError("there is no app with data to make stress fixtures from", path)
    print_notes(write_remembered(files, project.root, stress_owner, force=force).notes)
    for file in files:
        typer.echo(shown_path(file, project.root))


def register(app: typer.Typer) -> None:
    app.command("stress")(stress)
