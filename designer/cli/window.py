import gc
from pathlib import Path
from typing import Annotated

import typer


def open_window(
    path: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATH]", help="A folder, a file or a URL. By default the last project, or the starter."
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The fixture for an app at a URL.")
    ] = None,
    from_desktop: Annotated[bool, typer.Option("--from-desktop", hidden=True)] = False,
) -> None:
    """Open the window. This is what runs when no command is given."""
    # Until the panes have drawn. Starting makes little garbage, and looking for it takes a tenth of the time.
    gc.disable()
    from designer.base.errors import DesignerError
    from designer.project.dev_server import is_url, target_path
    from designer.project.load import load_project
    from designer.web.engine.startup import start_application

    if data and not is_url(str(path)):
        raise DesignerError("--data goes with a URL here. An app in a folder has its fixtures beside it")
    try:
        project = load_project(target_path(path, data)) if path else None
    except DesignerError:
        if not from_desktop:
            raise
        # There is no terminal to read the cause in, so the window tries again and shows it.
        project = None
    application = start_application(headless=False)
    from designer.gui.launch import run_window

    raise typer.Exit(run_window(application, project, then_open=None if project else path))


def register(app: typer.Typer) -> None:
    app.command("open")(open_window)
