"""Something that a host's sandbox disables. The code is read too, since most of these wait behind a click."""

from collections.abc import Iterator

from designer.check.analysis.sandboxed import ADVICE, PERMISSIONS, REMEDIES, disabled_calls
from designer.check.analysis.source_map import place_data, place_of_line, place_prefix
from designer.check.context import Context
from designer.check.findings import Fault, Severity
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(context: Context, seen: Observation) -> Iterator[Fault]:
    app, root = seen.scene.app, context.project.root
    # A standalone page is in no sandbox.
    if app.provenance.is_page:
        return
    # Reading a large bundle would stall the window, whose background check does it instead.
    calls = disabled_calls(app.html, app.provenance.script) if context.browser else ()
    has_eval = "'unsafe-eval'" in seen.scene.preset.csp.get("script-src", ())
    found = [(one, place_of_line(app, line, root)) for one, line in calls if not (one == "eval" and has_eval)]
    found += [(refusal.cause, place_data(refusal.file, refusal.line, root)) for refusal in seen.refusals]
    for ability, place in found:
        if ability in ADVICE and PERMISSIONS.get(ability) not in seen.scene.resource.permissions:
            message, data = place_prefix(place) + ADVICE[ability], {"feature": ability, **place}
            severity: Severity = "review" if ability == "webgl" else "warning"
            yield Fault(message, severity, data, cause=ability, advice=REMEDIES[ability])


RULE = Rule(
    "sandbox",
    judge_cell=judge,
    after_presses=True,
    advice="Use what a host offers in place of this feature.",
)
