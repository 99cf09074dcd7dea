"""Adds to each finding about a token the value that mends it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from designer.check.colours.mending import Plan, plan_changes
from designer.check.colours.uses import Use
from designer.check.context import Context
from designer.check.findings import Finding
from designer.theme.model import Scheme, Theme

# The cause of a finding that only carries an app's uses of tokens here, and is in no report.
USES = "uses of tokens"
# Ends the cause of a finding about a colour that opacity, a filter or an overlay has changed.
FADED = "faded"


def no_colour_passes(faded: bool) -> str:
    return (
        ". No colour passes through this much fading"
        if faded
        else ". No one colour passes on all its surfaces"
    )


def add_suggestions(context: Context, findings: Sequence[Finding]) -> Iterator[Finding]:
    """A token's new value must pass on its surfaces in every app, so it is found last."""
    if carried := [use for finding in findings if finding.cause == USES for use in finding.data["uses"]]:
        context.memo[USES] = carried
    theme = context.theme
    for finding in findings:
        token, scheme = finding.data.get("token") or "", finding.data.get("scheme", "dark")
        if theme and finding.severity == "error" and token[2:] in theme.colours(scheme):
            yield _advised(finding, _plan(context, theme, scheme))
        elif finding.cause != USES:
            yield finding


def _plan(context: Context, theme: Theme, scheme: Scheme) -> Plan:
    """One plan serves all rules of a run, so that they never ask for different values."""
    if (USES, scheme) not in context.memo:
        uses = dict.fromkeys(map(Use.from_json, context.memo.get(USES, ())))
        context.memo[USES, scheme] = plan_changes(theme, scheme, uses)
    plan: Plan = context.memo[USES, scheme]
    return plan


def _advised(finding: Finding, plan: Plan) -> Finding:
    token, faded = finding.data["token"], finding.cause.endswith(FADED)
    names = () if faded and token in plan.hopeless else plan.cures.get(token, ())
    changes = {name: plan.values[name].hex_with_alpha for name in names}
    ways = [value if name == token else f"{value} for {name}" for name, value in changes.items()]
    advice = f". Try {' and '.join(ways)}" if ways else no_colour_passes(faded)
    data = {**finding.data, "suggestion": changes.get(token), "changes": changes}
    if changes and token in plan.hopeless_unfaded:
        advice, data = f"{advice}, though it then still fails on some surfaces", data | {"partial": True}
    return replace(finding, message=finding.message + advice, data=data)
