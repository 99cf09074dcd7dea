from pathlib import Path
from typing import Annotated

import typer

from designer.cli import options
from designer.cli.check import LevelName
from designer.cli.progress import progress_bar


def fix(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the changes, and write nothing.")] = False,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, metavar="AA|AAA", help="The WCAG level to reach.")
    ] = LevelName.AA,
    host: options.Host = None,
) -> None:
    """Change the tokens that fail on contrast to the nearest colours that pass. Exits with 1 if errors remain."""
    from designer.check.colours.fixes import RULES, fix_files, is_mended, token_changes
    from designer.check.findings import UNREADABLE, group_across_apps
    from designer.check.reporting.reports import counted, describe_finding
    from designer.check.rule import choose_rules
    from designer.check.running.cells import Selection
    from designer.check.running.run import run_check
    from designer.check.running.workers import Workers
    from designer.project.edits import write_files
    from designer.project.load import load_designed_project
    from designer.web.offscreen.lazy_browser import open_browser

    project = load_designed_project(folder)
    with open_browser() as browser, progress_bar("Checking") as step:
        report = run_check(
            project,
            Selection(host=host),
            choose_rules(RULES),
            browser,
            step,
            level=level.value,
            workers=Workers(open_browser),
        )
    theme = project.read_theme()
    changes = token_changes(theme, report.findings) if theme else []
    if not dry_run:
        write_files(fix_files(project, report.findings), project.root)
    for change in changes:
        typer.echo(
            f"{change.token} in {change.scheme}: {change.old.hex_with_alpha} -> {change.new.hex_with_alpha}"
        )
    verb = "Would change" if dry_run else "Changed"
    typer.echo(f"{verb} {counted(len(changes), 'token')}" if changes else "No token needs to change")

    left = [
        finding for finding in report.findings if finding.severity != "warning" and not is_mended(finding)
    ]
    if left:
        lines = [line for group in group_across_apps(left) for line in describe_finding(group)]
        typer.echo("\n".join(["No change of a token mends these:", *lines]), err=True)
    unreadable = any(finding.rule == UNREADABLE for finding in left)
    raise typer.Exit(2 if unreadable else int(any(finding.severity == "error" for finding in left)))


def register(app: typer.Typer) -> None:
    app.command("fix")(fix)
