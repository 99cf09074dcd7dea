from pathlib import Path
from typing import Annotated

import typer


def add(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new app's name.")],
    template: Annotated[
        str | None,
        typer.Option(
            metavar="T", help="By default the one that suits the data, or the template named NAME, or grid."
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A JSON response, a tool result, a model's reply, a CSV export or a JSON Schema.",
        ),
    ] = None,
) -> None:
    """Add an app, for your own data or with its template's sample data."""
    from designer.infer import new_app_files, read_sample, suggest_template
    from designer.live.output import printable
    from designer.project.load import load_designed_project
    from designer.project.scaffold import DEFAULT_TEMPLATE, app_files, write_app
    from designer.project.templates import template_names

    project = load_designed_project(folder)
    notes: tuple[str, ...] = ()
    if data:
        sample = read_sample(data)
        template = template or suggest_template(sample)
        files = new_app_files(project, name, sample, template)
        notes = sample.notes
    else:
        template = template or (name if name in template_names() else DEFAULT_TEMPLATE)
        files = app_files(project.root, name, template)
    write_app(project.root, name, files)
    typer.echo(f"Added {folder / 'apps' / name} from the {template} template")
    for note in notes:
        typer.echo(printable(note))


def register(app: typer.Typer) -> None:
    app.command("add")(add)
