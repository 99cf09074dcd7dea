"""Mends the theme's contrast."""

from dataclasses import dataclass
from pathlib import Path

from designer.api.arguments import Level, PathLike, Progress, no_progress, require_among


@dataclass(frozen=True)
class FixResult:
    # A line for each token, with its old and its new colour.
    changes: tuple[str, ...]
    # The report of the findings that no token mends, or nothing.
    remaining: str
    errors_remain: bool
    # Whether some app could not be read, and so was not judged.
    incomplete: bool


def fix(
    project: PathLike,
    *,
    level: Level = "AA",
    host: str | None = None,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> FixResult:
    """Changes the tokens that fail on contrast to the nearest colours that pass."""
    from designer.check.colours.fixes import RULES, fix_files, is_mended, token_changes
    from designer.check.findings import UNREADABLE, group_across_apps
    from designer.check.reporting.reports import describe_finding
    from designer.check.rule import choose_rules
    from designer.check.running.cells import Selection
    from designer.check.running.run import run_check
    from designer.check.running.workers import Workers
    from designer.project.edits import write_files
    from designer.project.load import load_designed_project
    from designer.web.offscreen.lazy_browser import open_browser

    require_among("level", [level], Level)
    loaded, rules = load_designed_project(Path(project)), choose_rules(RULES)
    with open_browser() as browser:
        workers = Workers(open_browser)
        report = run_check(
            loaded, Selection(host=host), rules, browser, progress, level=level, workers=workers
        )
    theme = loaded.read_theme()
    changes = token_changes(theme, report.findings) if theme else []
    if not dry_run:
        write_files(fix_files(loaded, report.findings), loaded.root)
    left = [one for one in report.findings if one.severity != "warning" and not is_mended(one)]
    return FixResult(
        tuple(
            f"{one.token} in {one.scheme}: {one.old.hex_with_alpha} -> {one.new.hex_with_alpha}"
            for one in changes
        ),
        "\n".join(line for group in group_across_apps(left) for line in describe_finding(group)),
        errors_remain=any(one.severity == "error" for one in left),
        incomplete=any(one.rule == UNREADABLE for one in left),
    )
