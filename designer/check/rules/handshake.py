"""A step of the handshake that is missing or malformed, or an app that its data can never reach."""

import re
from collections.abc import Iterator, Sequence

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import LATE_HANDLER, Observation
from designer.check.rule import Rule
from designer.check.rules.network import doubted_offline
from designer.host.adapter import adapter_named
from designer.host.localbosses import DATA_MESSAGE
from designer.host.preset import MCP_APPS
from designer.host.resource import MIME_TYPE

_LISTENS = re.compile(r"""addEventListener\(\s*["'`]message["'`]|\bonmessage\s*=""")
_TOO_LATE = (
    "The app starts listening too late: LocalBosses sends the data once, as the page loads. "
    "Add the message listener at once, or poll"
)
_AFTER_CONNECTING = "The app sets its handler after connecting, so it {} the data that a host sends at once"
_HANDLER_FIRST = "Set ontoolresult and the other handlers, or add the message listener, before connect()."
_OTHER_PROTOCOL = (
    "The app listens for messages that no host sends, so it never shows its data. "
    f"Send ui/initialize and read ui/notifications/tool-result, or read {DATA_MESSAGE}"
)


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    # An app that threw before its first message has one cause, and script-error names it.
    # But one that needs `window.openai` throws because it is missing.
    if seen.handshake_fault and (seen.tried_handshake or seen.lacks_openai or not seen.script_errors):
        fault = Fault(seen.handshake_fault)
        yield fault if seen.tried_handshake or seen.lacks_openai else doubted_offline(fault, seen)
    for cause in seen.malformed:
        yield Fault(f"The host refuses a message: {cause}", "warning")
    if seen.connected and not seen.handshake_fault and seen.protocol in seen.scene.preset.protocols:
        kind, taken = seen.scene.resource.mime_type, adapter_named(seen.protocol).mime_types
        if kind and taken and kind.replace(" ", "").lower() not in (MIME_TYPE, *taken):
            yield Fault(
                f"The server sends the app as {kind}, which a host may not show. Send it as {MIME_TYPE}",
                "warning",
                {"mimeType": kind},
            )


def gets_no_data(observations: Sequence[Observation]) -> Fault | None:
    """Where no step of a handshake is wrong, the sign is that no fixture changes what the app shows."""
    fed = [seen for seen in observations if isinstance(seen.measured.get("delivery"), bool)]
    loading = {_look(seen) for seen in observations if seen.scene.cell.state == "loading"}
    if not fed or any(seen.script_errors or seen.handshake_fault for seen in fed):
        return None
    if not all(_look(seen) in loading if loading else seen.unchanged_since_load for seen in fed):
        return None
    where = tuple(seen.scene.cell for seen in fed)
    if any(seen.measured["delivery"] for seen in fed):
        if fed[0].protocol == MCP_APPS:
            return Fault(_AFTER_CONNECTING.format("misses"), cause="late", where=where, advice=_HANDLER_FIRST)
        return Fault(_TOO_LATE, cause="late", where=where)
    if not fed[0].reads_data and _LISTENS.search(fed[0].scene.app.html):
        return Fault(_OTHER_PROTOCOL, cause="protocol", where=where)
    return None


def _look(seen: Observation) -> object:
    look = seen.measured.get("look")
    return look["painted"] if isinstance(look, dict) else seen.scene.cell


def judge_delivery(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    if fault := gets_no_data(observations):
        yield fault
    elif late := [seen for seen in observations if any(one.cause == LATE_HANDLER for one in seen.refusals)]:
        message, where = _AFTER_CONNECTING.format("can miss"), tuple(seen.scene.cell for seen in late)
        yield Fault(message, "warning", cause="late", where=where, advice=_HANDLER_FIRST)


RULE = Rule(
    "handshake",
    judge_cell=judge,
    judge_cells=judge_delivery,
    uses=("look", "delivery"),
    advice="Send ui/initialize, wait for the answer, and send ui/notifications/initialized. Listen for "
    "data from the first script on.",
)
