import gc
from pathlib import Path
from typing import Annotated

import typer


def open_window(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="By default the last project, or the starter.")
    ] = None,
) -> None:
    """Open the window. This is what runs when no command is given."""
    # Until the panes have drawn. Starting makes little garbage, and looking for it takes a tenth of the time.
    gc.disable()
    from designer.project.load import load_project
    from designer.web.engine.startup import start_application

    project = load_project(path) if path else None
    application = start_application(headless=False)
    from designer.gui.launch import run_window

    raise typer.Exit(run_window(application, project))


def register(app: typer.Typer) -> None:
    app.command("open")(open_window)
