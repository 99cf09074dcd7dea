from pathlib import Path
from typing import Annotated

import typer


def agent(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="OUT", help="The folder that it may export to. By default DIR/handoff."
        ),
    ] = None,
) -> None:
    """Let a coding agent design: offer the designer itself as an MCP server on stdio."""
    from designer.agent import serve

    serve(folder.resolve(), (out or folder / "handoff").resolve())


def register(app: typer.Typer) -> None:
    app.command("agent")(agent)
