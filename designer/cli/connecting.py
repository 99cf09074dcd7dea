"""The options with which a command names a live server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from designer.base.errors import DesignerError
from designer.cli.progress import print_step

if TYPE_CHECKING:
    from designer.live.connection import Connection, ServerInfo


def _option(name: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Server", **more)


Command = Annotated[
    list[str] | None,
    typer.Argument(metavar="-- COMMAND", help="Starts a server on stdio.", show_default=False),
]
Url = Annotated[
    str | None, _option("--url", "URL", "A server on HTTP. If it asks, you sign in in your browser.")
]
Headers = Annotated[list[str] | None, _option("--header", '"NAME: VALUE"', "For --url. Repeatable.")]
Variables = Annotated[
    list[str] | None,
    _option("--env", "NAME=VALUE", "Adds to the environment that COMMAND inherits. Repeatable."),
]
Timeout = Annotated[
    float, _option("--timeout", "SECONDS", "For the start, and for each request.", min=0.1, max=3600)
]


def warn(text: str) -> None:
    from designer.live.output import printable

    typer.echo(printable(text), err=True)


@contextmanager
def connected(
    command: Command, url: Url, headers: Headers, variables: Variables, timeout: float
) -> Iterator[tuple["Connection", "ServerInfo"]]:
    from designer.live.connection import Connection
    from designer.live.target import Target, parse_environment, parse_headers

    if bool(command) == bool(url):
        raise DesignerError("name one server: either --url URL, or -- and the command that starts it")
    target = Target(
        tuple(command or ()), url or "", parse_headers(headers or ()), parse_environment(variables or ())
    )
    print_step("Connecting…")
    connection = Connection(target, timeout, warn)
    try:
        yield connection, connection.opened.result()
        if connection.printed_rubbish:
            warn(f"The server works here, but a stricter host may drop it. {connection.printed(5)}")
    finally:
        connection.close()
        connection.ended.result()
