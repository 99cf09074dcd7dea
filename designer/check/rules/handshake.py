"""A step of the MCP Apps handshake that is missing or malformed."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    # An app that threw before its first message has one cause, and script-error names it.
    if seen.handshake_fault and (seen.tried_handshake or not seen.script_errors):
        yield Fault(seen.handshake_fault)


RULE = Rule("handshake", judge_cell=judge)
