from pathlib import Path
from typing import Annotated

import typer

from designer.base.errors import DesignerError
from designer.cli import connecting
from designer.live.target import DEFAULT_TIMEOUT


def drift(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A project, or a folder of pulled apps.")],
    command: connecting.Command = None,
    url: connecting.Url = None,
    headers: connecting.Headers = None,
    variables: connecting.Variables = None,
    timeout: connecting.Timeout = DEFAULT_TIMEOUT,
    saved: Annotated[
        Path | None, typer.Option("--tools", metavar="FILE", help="A saved tools list, in place of a server.")
    ] = None,
) -> None:
    """Compare each app with its tool's schemas, by field. Calls no tool. Exits with 1 if there are errors."""
    from designer.live.drift import bound_tool, drift_of
    from designer.live.output import printable
    from designer.live.proposals import read_tools
    from designer.project.load import load_project

    project = load_project(path)
    if not (command or url or saved):
        raise DesignerError(
            "give one of these: --tools FILE, --url URL, or -- and the command that starts a server"
        )
    if saved:
        tools = read_tools(saved)
    else:
        with connecting.connected(command, url, headers, variables, timeout) as (_, server_info):
            tools = list(server_info.tools)
    by_name = {tool.name: tool for tool in tools}
    bound = [(app, by_name.get(bound_tool(project, app) or "")) for app in project.apps]
    pairs = [(app, tool) for app, tool in bound if tool]
    if not pairs:
        raise DesignerError("no app here is bound to one of the server's tools; see [tool] name in app.toml")
    errors = False
    for app, tool in pairs:
        found = drift_of(project, app, tool)
        errors = errors or any(one.severity == "error" for one in found)
        verdict = "" if found else " no drift" if tool.output_schema else " the tool has no output schema"
        typer.echo(printable("\n  ".join([f"{app.name} and {tool.name}:{verdict}", *map(str, found)])))
    if unbound := [app.name for app, tool in bound if tool is None]:
        connecting.warn(f"The server has no tool for: {', '.join(unbound)}")
    raise typer.Exit(1 if errors else 0)


def register(app: typer.Typer) -> None:
    app.command("drift")(drift)
