"""Where the program starts. The window opens without Typer and the commands, which are slow to import."""

import gc
import io
import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from designer import cli
from designer.base.errors import DesignerError

_FROM_DESKTOP = ["open", "--from-desktop"]


def main() -> None:
    arguments = sys.argv[1:]
    from_desktop = arguments[:2] == _FROM_DESKTOP
    rest = arguments[2:] if from_desktop else arguments
    if is_only_a_path(rest):
        with reported_errors():
            sys.exit(show_window(next(iter(rest), None), from_desktop=from_desktop))
    from designer.cli.main import main as run_command

    run_command()


def is_only_a_path(arguments: Sequence[str]) -> bool:
    """Or nothing at all. Each command but `open` is named after its module."""
    commands = {"open", *(found.name.replace("_", "-") for found in pkgutil.iter_modules(cli.__path__))}
    return len(arguments) < 2 and not any(word in commands or word.startswith("-") for word in arguments)


@contextmanager
def reported_errors() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a redirected report in the local code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    except DesignerError as error:
        print(f"mcp-designer: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"mcp-designer: {error.filename or 'a file'}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def show_window(path: str | None, data: Path | None = None, *, from_desktop: bool = False) -> int:
    """Returns the exit code, once the window has closed."""
    # Until the panes have drawn. Starting makes little garbage, and looking for it takes a tenth of the time.
    gc.disable()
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

    return run_window(application, project, then_open=None if project else path)
