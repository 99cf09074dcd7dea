import os
import sys
import threading
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli import connecting
from designer.cli.outputs import Force, print_notes
from designer.cli.progress import print_step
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
        list[str] | None,
        typer.Option(
            "--args", metavar="TOOL=NAME=VALUE", help="An argument, or TOOL=JSON for several. Repeatable."
        ),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--tool", metavar="NAME", help="Only this tool's app. Repeatable.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Call tools without asking, even destructive ones.")
    ] = False,
    read_only: Annotated[
        bool,
        typer.Option("--read-only", help="Call only tools that say they are read-only, even with --yes."),
    ] = False,
    force: Force = False,
) -> None:
    """Save a live server's apps, schemas and results, for offline work and CI."""
    from designer.base.outputs import write_remembered
    from designer.base.parsing import pretty_json
    from designer.live.output import printable
    from designer.live.pull import TOOLS_FILE, Pull, pull_folder, pulled_owner, tools_to_try, tools_with_apps
    from designer.live.typed_arguments import parse_arguments

    given = parse_arguments(arguments or ())
    if folder.exists() and not folder.is_dir():
        raise DesignerError("this is a file; the apps need a folder", folder)
    out = pull_folder(folder.absolute())
    with ExitStack() as stack:
        connection, server_info = stack.enter_context(
            connecting.connected(command, url, headers, variables, timeout)
        )
        named: dict[str, Json] = given | {name: {} for name in only or ()}
        tools = tools_with_apps(server_info, named) + tools_to_try(server_info, named, unhinted=yes)
        names = [tool.name for tool in tools]
        if unknown := [name for name in (*given, *(only or ())) if name not in names]:
            listed = printable(", ".join(names)) or "none"
            raise DesignerError(f"no tool named {unknown[0]!r} has an app. These do: {listed}")
        chosen = [tool for tool in tools if not only or tool.name in only]
        taking = Pull(
            connection,
            server_info,
            out,
            _engine(stack),
            lambda tool: yes or _ask_destructive(tool),
            connecting.warn,
            ask_unhinted=partial(_ask_unhinted, chosen) if _at_terminal() and not yes else None,
            read_only=read_only,
        )
        taken, failures = _take_all(taking, chosen, given, set(named))
        if taken or not failures:
            listing = pretty_json({"tools": [tool.listed for tool in server_info.tools]})
            files = taking.files | {out / TOOLS_FILE: listing}
            print_notes(write_remembered(files, folder.absolute(), pulled_owner, force=force).notes)
    for line in taken:
        typer.echo(printable(f"Saved {line}"))
    if called := ", ".join(sorted(taking.called_unhinted)):
        typer.echo(printable(f"Called tools that do not say whether they change anything: {called}"))
        typer.echo("To call only tools that are marked read-only, add --read-only.")
    if not (taken or failures):
        raise DesignerError(
            f"none of the server's tools has an app. To make some, give {out / TOOLS_FILE} to add-from. "
            "If a tool sends its app in its result, as with MCP-UI, name it with --tool"
        )
    for failure in failures:
        connecting.warn(f"mcp-designer: {failure}")
    if taken:
        typer.echo(f"Pulled {len(taken)} of {len(taken) + len(failures)} to {out}")
    raise typer.Exit(2 if failures else 0)


def _take_all(
    taking: "Pull", tools: list["Tool"], given: dict[str, "Json"], named: set[str]
) -> tuple[list[str], list[str]]:
    """One tool's failure costs only its own app, unless the server is gone."""
    from designer.live.output import printable
    from designer.live.pull import NoAppError
    from designer.live.typed_arguments import arguments_for

    taken, failures = [], []
    for number, tool in enumerate(tools, 1):
        print_step(printable(f"Pulling {tool.name} ({number} of {len(tools)})…"))
        try:
            if taking.connection.ended.done():
                raise DesignerError("the server is gone")
            taken.append(taking.take(tool, arguments_for(tool, given.get(tool.name, {}))))
        except DesignerError as error:
            if tool.name in named or not isinstance(error, NoAppError):
                failures.append(f"{tool.name} was not saved: {error}")
    return taken, failures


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


def _at_terminal() -> bool:
    # Windows calls its null device a terminal too.
    return bool(sys.stdin and sys.stdin.isatty()) and (os.name != "nt" or sys.stderr.isatty())


def _ask_destructive(tool: "Tool") -> bool:
    agreed = _confirm(f"{tool.name!r} counts as destructive: the server says it may change data. Call it?")
    if not agreed:
        typer.echo(f"{tool.name!r} was not called. --yes calls it.", err=True)
    return agreed


def _ask_unhinted(chosen: list["Tool"], first: "Tool") -> bool:
    names = ", ".join(dict.fromkeys(repr(tool.name) for tool in (first, *chosen) if tool.unhinted))
    return _confirm(
        f"The server does not say whether these tools change anything: {names}.\n"
        "Call them, and any other such tool that an app asks for?"
    )


def _confirm(question: str) -> bool:
    """A pipe may hold an answer, but one that stays silent must not hold up CI."""
    typer.echo(f"{question} [y/N] ", err=True, nl=False)
    answer = bytearray()

    def read() -> None:
        with suppress(OSError):
            while (byte := os.read(0, 1)) not in (b"", b"\n"):
                answer.extend(byte)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(None if _at_terminal() else _PIPED_ANSWER_SECONDS)
    if not _at_terminal():
        typer.echo(err=True)
    return bytes(answer).strip().lower() in (b"y", b"yes")


def register(app: typer.Typer) -> None:
    app.command("pull")(pull)
