import sys
from pathlib import Path
from typing import Annotated

import typer


def serve(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A project, or a folder of HTML files.")],
    config: Annotated[
        bool, typer.Option("--print-config", help="Print the entry for a client's settings, and stop.")
    ] = False,
) -> None:
    """Offer the apps with their fixtures as an MCP server on stdio, to try them in a real host."""
    from designer.base.parsing import pretty_json
    from designer.live.catalog import Catalog

    catalog = Catalog(folder.resolve())
    if config:
        # A desktop host does not have the terminal's PATH.
        # -P keeps a module in the host's working directory, which may be a stranger's, from being run.
        entry = {"command": sys.executable, "args": ["-P", "-m", "designer", "serve", str(folder.resolve())]}
        sys.stdout.write(pretty_json({"mcpServers": {catalog.name: entry}}))
        return
    if sys.stdin.isatty():
        typer.echo("Waiting for an MCP client on stdin. See --print-config; Ctrl+C stops.", err=True)

    from designer.live import serving

    serving.serve(catalog)


def register(app: typer.Typer) -> None:
    app.command("serve")(serve)
