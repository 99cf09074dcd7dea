from pathlib import Path
from typing import Annotated

import typer

from designer.base.errors import DesignerError


def add_from(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help='A saved tools list, or Markdown with "App Candidates".')
    ],
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME", help="Only this app or tool. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the apps, and add none.")] = False,
) -> None:
    """Add an app for each tool that has none, or for each candidate of an analysis."""
    from designer.cli.connecting import warn
    from designer.live.output import printable
    from designer.live.proposals import read_proposals
    from designer.project.load import load_designed_project
    from designer.project.scaffold import write_app

    project = load_designed_project(folder)
    proposals = read_proposals(project, file)
    if unknown := [name for name in only or () if not any(one.is_called(name) for one in proposals)]:
        raise DesignerError(
            f"this has no {unknown[0]!r}. It has: {', '.join(one.name for one in proposals)}", file
        )
    failed = False
    for proposal in proposals:
        if only and not any(map(proposal.is_called, only)):
            continue
        if proposal.objection and not only:
            warn(f"Skipped {proposal.name}: {proposal.objection}")
            continue
        try:
            files = proposal.files(project)
            if not dry_run:
                write_app(project.root, proposal.name, files)
        except DesignerError as error:
            failed = True
            warn(f"mcp-designer: {proposal.name} was not added: {error}")
        else:
            verb = "Would add" if dry_run else "Added"
            typer.echo(printable(f"{verb} {proposal.name} as {proposal.template}, from {proposal.basis}"))
    raise typer.Exit(2 if failed else 0)


def register(app: typer.Typer) -> None:
    app.command("add-from")(add_from)
