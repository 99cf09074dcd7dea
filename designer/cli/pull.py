import os
import sys
import threading
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli import connecting
from designer.live.target import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from designer.host.scene import Scene
    from designer.live.pull import Forward, Load, Pull
    from designer.live.tools import Json, Tool
    from designer.web.offscreen.headless import HeadlessBrowser

_PIPED_ANSWER_SECONDS = 1


def pull(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the apps go. Other files in it stay.")],
    command: connecting.Command = None,
    url: connecting.Url = None,
    headers: connecting.Headers = None,
    variables: connecting.Variables = None,
    timeout: connecting.Timeout = DEFAULT_TIMEOUT,
    arguments: Annotated[
        list[str] | None, typer.Option("--args", metavar="TOOL=JSON", help="A tool's arguments. Repeatable.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--tool", metavar="NAME", help="Only this tool's app. Repeatable.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Call tools marked destructive without asking.")] = False,
) -> None:
    """Save a live server's apps, schemas and results, for offline work and CI."""
    from designer.base.parsing import pretty_json
    from designer.live.output import printable
    from designer.live.pull import TOOLS_FILE, Pull, pull_folder, tools_with_apps
    from designer.project.edits import write_files

    given = dict(map(_parse_arguments, arguments or ()))
    if folder.exists() and not folder.is_dir():
        raise DesignerError("this is a file; the apps need a folder", folder)
    out = pull_folder(folder.absolute())
    with ExitStack() as stack:
        connection, server_info = stack.enter_context(
            connecting.connected(command, url, headers, variables, timeout)
        )
        tools = tools_with_apps(server_info, given | {name: {} for name in only or ()})
        names = [tool.name for tool in tools]
        if unknown := [name for name in (*given, *(only or ())) if name not in names]:
            listed = printable(", ".join(names)) or "none"
            raise DesignerError(f"no tool named {unknown[0]!r} has an app. These do: {listed}")
        taking = Pull(
            connection, server_info, out, _engine(stack), lambda tool: yes or _ask(tool), connecting.warn
        )
        taken, failures = _take_all(taking, [tool for tool in tools if not only or tool.name in only], given)
        if taken or not tools:
            out.mkdir(parents=True, exist_ok=True)
            listing = pretty_json({"tools": [tool.listed for tool in server_info.tools]})
            write_files(taking.files | {out / TOOLS_FILE: listing}, folder.absolute())
    for line in taken:
        typer.echo(printable(f"Saved {line}"))
    if not tools:
        raise DesignerError(
            f"none of the server's tools has an app. To make some, give {out / TOOLS_FILE} to add-from"
        )
    for failure in failures:
        connecting.warn(f"mcp-designer: {failure}")
    if taken:
        typer.echo(f"Pulled {len(taken)} of {len(taken) + len(failures)} to {out}")
    raise typer.Exit(2 if failures else 0)


def _take_all(taking: "Pull", tools: list["Tool"], given: dict[str, "Json"]) -> tuple[list[str], list[str]]:
    """One tool's failure costs only its own app, unless the server is gone."""
    taken, failures = [], []
    for tool in tools:
        try:
            if taking.connection.ended.done():
                raise DesignerError("the server is gone")
            taken.append(taking.take(tool, given.get(tool.name, {})))
        except DesignerError as error:
            failures.append(f"{tool.name} was not saved: {error}")
    return taken, failures


def _parse_arguments(text: str) -> tuple[str, "Json"]:
    from designer.base.parsing import parse_json

    tool, found, written = text.partition("=")
    if not found or tool.lstrip().startswith("{"):
        raise DesignerError("""--args takes a tool's name and a JSON object, such as get-order='{"id": 7}'""")
    try:
        value = parse_json(written)
    except DesignerError as error:
        raise DesignerError(f"--args for {tool}: {error}") from error
    if not isinstance(value, dict):
        raise DesignerError(f"--args for {tool} must be a JSON object")
    return tool, value


def _engine(stack: ExitStack) -> "Load":
    """Started only when there is an app to load."""

    @cache
    def browser() -> "HeadlessBrowser":
        from designer.web.engine.startup import start_application

        start_application(headless=True)
        from designer.web.offscreen.headless import HeadlessBrowser

        return stack.enter_context(closing(HeadlessBrowser()))

    def load(scene: "Scene", forward: "Forward") -> None:
        started = browser()
        from designer.web.forwarding import load_until_quiet

        load_until_quiet(started, scene, forward)

    return load


def _ask(tool: "Tool") -> bool:
    """A pipe may hold an answer, but one that stays silent must not hold up CI."""
    typer.echo(f"The server marks {tool.name!r} as destructive. Call it? [y/N] ", err=True, nl=False)
    answer = bytearray()

    def read() -> None:
        with suppress(OSError):
            while (byte := os.read(0, 1)) not in (b"", b"\n"):
                answer.extend(byte)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(None if sys.stdin and sys.stdin.isatty() else _PIPED_ANSWER_SECONDS)
    agreed = bytes(answer).strip().lower() in (b"y", b"yes")
    if not agreed:
        typer.echo(f"\n{tool.name!r} was not called. --yes calls it.", err=True)
    return agreed


def register(app: typer.Typer) -> None:
    app.command("pull")(pull)
