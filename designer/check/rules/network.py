"""A request for anything outside the app's one file."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule

_MESSAGES = {
    "blocked": "The host blocked a request for {}",
    "declared": "{} is on a declared domain, but a check reaches no network without --allow-network",
    "sibling": "{} loads from beside the app here, but a host gets one file only. Inline it",
    "missing": "{} was asked for and did not load. A host gets one file only, so inline it",
    "navigation": "The app tried to leave its page for {}. A host blocks plain links; over MCP Apps, send ui/open-link",
}


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    for request in seen.requests:
        yield Fault(
            _MESSAGES[request.outcome].format(request.url),
            "review" if request.outcome == "declared" else "error",
            data={"url": request.url, "outcome": request.outcome},
            # A query that holds the time would make every cell a finding of its own.
            cause=f"{request.outcome} {request.url.partition('?')[0]}",
        )


RULE = Rule("network", judge_cell=judge)
