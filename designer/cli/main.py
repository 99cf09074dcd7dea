"""The `mcp-designer` command."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from designer import __version__
from designer.base.errors import DesignerError
from designer.cli.add import add
from designer.cli.check import check
from designer.cli.export import export
from designer.cli.new import new
from designer.cli.shot import shot
from designer.cli.window import open_window

_COMMANDS: dict[str, Callable[..., None]] = {
    "open": open_window,
    "new": new,
    "add": add,
    "check": check,
    "shot": shot,
    "export": export,
}
_OWN_OPTIONS = ("--help", "-h", "--version")

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"MCP App Designer {__version__}")
        raise typer.Exit


@app.callback()
def _overview(
    _version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Preview, check and export MCP apps. `mcp-designer PATH` opens the window."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a redirected report in the local code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and arguments[0] not in (*_COMMANDS, *_OWN_OPTIONS)):
        arguments = ["open", *arguments]
    try:
        app(arguments, prog_name="mcp-designer")
    except DesignerError as error:
        print(f"mcp-designer: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"mcp-designer: {error.filename or 'a file'}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
