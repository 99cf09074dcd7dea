import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from designer.base.errors import DesignerError

_TUNNEL = re.compile(r"(?:https?://)?([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::\d+)?)(?:/\S*)?")


def serve(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A project, or a folder of HTML files.")],
    config: Annotated[
        bool, typer.Option("--print-config", help="Print the entry for a client's settings, and stop.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option("--http", metavar="PORT", min=0, max=65535, help="Serve at http://127.0.0.1:PORT/mcp."),
    ] = None,
    tunnels: Annotated[
        list[str] | None,
        typer.Option(
            "--tunnel", metavar="URL", help="The public address of your tunnel to PORT. Repeatable."
        ),
    ] = None,
) -> None:
    """Offer the apps with their fixtures as an MCP server, to try them in a real host."""
    from designer.base.own_program import designer_command
    from designer.base.parsing import pretty_json
    from designer.live.catalog import Catalog

    if tunnels and port is None:
        raise DesignerError("--tunnel goes with --http PORT")
    names = [_host_name(tunnel) for tunnel in tunnels or ()]
    catalog = Catalog(folder.resolve())
    if config:
        # A desktop host does not have the terminal's PATH.
        program, *arguments = designer_command("serve", str(folder.resolve()))
        entry = {"command": program, "args": arguments}
        remote = {
            "type": "http",
            "url": f"https://{names[0]}/mcp" if names else f"http://127.0.0.1:{port}/mcp",
        }
        sys.stdout.write(pretty_json({"mcpServers": {catalog.name: entry if port is None else remote}}))
        return

    from designer.live import serving

    if port is not None:
        with suppress(KeyboardInterrupt):
            serving.serve_http(catalog, port, names, partial(_announce, names))
        return
    if sys.stdin.isatty():
        typer.echo("Waiting for an MCP client on stdin. See --print-config; Ctrl+C stops.", err=True)
    serving.serve(catalog)


def _host_name(tunnel: str) -> str:
    if not (found := _TUNNEL.fullmatch(tunnel.strip().lower())):
        raise DesignerError(f"--tunnel takes one address, such as https://design.example.com, not {tunnel!r}")
    return found[1]


def _announce(tunnels: list[str], port: int) -> None:
    typer.echo(f"Serving at http://127.0.0.1:{port}/mcp (Ctrl+C stops)", err=True)
    for name in tunnels:
        typer.echo(
            f"Give the host https://{name}/mcp. Anyone who has it can read your apps and fixtures.", err=True
        )
    if not tunnels:
        typer.echo("Requests through a tunnel are refused until you name it with --tunnel URL.", err=True)


def register(app: typer.Typer) -> None:
    app.command("serve")(serve)
