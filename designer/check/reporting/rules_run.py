"""Which rules had something to judge. A report must not say that the others passed."""

from designer.check.context import Context
from designer.check.findings import Report
from designer.check.rule import all_rules


def rules_that_ran(report: Report, app: str | None, context: Context) -> list[str]:
    """On one app, or with None on the theme, which only the first shard checks."""
    chosen = [rule for rule in all_rules() if rule.id in report.rules]
    if app is None:
        first_shard = context.selection is None or context.selection.shard[0] == 1
        return [rule.id for rule in chosen if rule.judge_theme and context.theme and first_shard]
    if app not in report.apps:
        return []
    return [rule.id for rule in chosen if not rule.judge_theme and rule.wanted(context, app)]
