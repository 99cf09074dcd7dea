"""Which rules had something to judge. A report must not say that the others passed."""

from designer.check.context import Context
from designer.check.findings import Report
from designer.check.rule import all_rules


def rules_that_ran(report: Report, app: str | None, context: Context | None) -> list[str]:
    """On one app, or with None on the theme."""
    chosen = [rule for rule in all_rules() if rule.id in report.rules]
    if app is None:
        has_theme = not context or (
            context.theme and (not context.selection or context.selection.shard[0] == 1)
        )
        return [rule.id for rule in chosen if rule.judge_theme and has_theme]
    return [
        rule.id
        for rule in chosen
        if app in report.apps and not rule.judge_theme and (not context or rule.wanted(context, app))
    ]
