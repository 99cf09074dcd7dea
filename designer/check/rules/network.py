"""A request for anything outside the app's one file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from designer.assets.pictures import is_picture
from designer.assets.sample_photos import texts_in
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation, Request
from designer.check.rule import Rule

_NAMED = 3
WITH_NETWORK = "Nothing is wrong if it loads in the host. To see the app with it, check with --allow-network."
_MESSAGES = {
    "blocked": "The host blocked a request for {}",
    "declared": "{} is on a declared domain, but a check reaches no network without --allow-network",
    "missing": "{} was asked for and did not load. A host gets one file only, so inline it",
    "unserved": "The development server did not send {}",
    "navigation": "The app tried to leave its page for {}. A host blocks plain links; over MCP Apps, send ui/open-link",
}
_ADVICE = {
    "declared": WITH_NETWORK,
    "missing": "Correct the address, and put the file inside the app, for example as a data: address.",
    "unserved": "Correct the address, or read the development server's own output for the cause.",
    "navigation": "Stop the link or form with preventDefault(), and ask the host to open the address.",
}


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    beside = sorted(request.url for request in seen.requests if request.outcome == "sibling")
    if beside:
        yield _separate_files(beside)
    for request in (one for one in seen.requests if one.outcome != "sibling"):
        if request.outcome == "blocked" and (domain := _domain_of_picture(request.url, seen)):
            yield Fault(
                f"The host blocked a request for {request.url}. To show pictures from there, "
                f'add "{domain}" to resourceDomains under [resource.csp] in app.toml',
                data={"url": request.url, "outcome": request.outcome, "resourceDomains": [domain]},
                cause=f"blocked {domain}",
            )
            continue
        yield Fault(
            _MESSAGES[request.outcome].format(request.url),
            "review" if request.outcome == "declared" else "error",
            data={"url": request.url, "outcome": request.outcome},
            cause=f"{request.outcome} {_asked_for(request)}",
            advice=_ADVICE.get(request.outcome, ""),
        )


def _asked_for(request: Request) -> str:
    """A declared domain is one matter. A query that holds the time would make every cell a finding of its own."""
    return (
        "/".join(request.url.split("/")[:3])
        if request.outcome == "declared"
        else request.url.partition("?")[0]
    )


def doubted_offline(fault: Fault, seen: Observation) -> Fault:
    """For a fault that a file which the check kept from the app may have caused."""
    if not (held := next((one for one in seen.requests if one.outcome == "declared"), None)):
        return fault
    message = (
        f"{fault.message.rstrip('.')}. The cause may be that the check does not reach {_asked_for(held)}"
    )
    return replace(
        fault,
        message=message,
        severity="review",
        advice=WITH_NETWORK,
        cause=f"offline {fault.cause or fault.message}",
    )


def _domain_of_picture(url: str, seen: Observation) -> str:
    """Without a script of its own, what an app asks for is a picture or the like."""
    origin = re.match(r"https?://[\w.:-]+", url)
    app = seen.scene.app
    is_shown = is_picture(url.partition("?")[0]) or (app.layout is not None and not app.provenance.script)
    if not origin or app.provenance.is_foreign:
        return ""
    return origin[0] if is_shown or url in texts_in(seen.scene.data) else ""


def _separate_files(names: list[str]) -> Fault:
    """One finding for all, since one step mends them all."""
    listed = ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
    loads, them = ("loads", "it") if len(names) == 1 else ("load", "them")
    return Fault(
        f"{listed} {loads} from beside the app here, but a host gets one file only. "
        f"Inline {them} with mcp-designer inline",
        data={"url": names[0], "urls": names, "outcome": "sibling"},
        cause="separate files",
    )


RULE = Rule(
    "network",
    judge_cell=judge,
    after_presses=True,
    advice="Put scripts, styles and pictures inside the app's file, or declare their domain in the "
    "resource's csp. Open links with ui/open-link.",
)
