"""The `mcp-designer` command. Each module here that has `register(app)` adds to it."""

import importlib
import pkgutil
import sys
from typing import Annotated

import typer

from designer import __version__, cli
from designer.cli.help_text import hide_python_types
from designer.cli.start import reported_errors

_OWN_OPTIONS = ("--help", "-h", "--version")

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _found in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
    if _found.name != __name__ and (
        _register := getattr(importlib.import_module(_found.name), "register", None)
    ):
        _register(app)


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


def _command_names() -> list[str]:
    commands = [entry.name or getattr(entry.callback, "__name__", "") for entry in app.registered_commands]
    return commands + [group.name or "" for group in app.registered_groups]


def main() -> None:
    hide_python_types()
    arguments = sys.argv[1:]
    is_path = len(arguments) == 1 and arguments[0] not in (*_command_names(), *_OWN_OPTIONS)
    if not arguments or is_path or "://" in arguments[0]:
        arguments = ["open", *arguments]
    with reported_errors():
        app(arguments, prog_name="mcp-designer")
