"""An app that stops answering."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule

_MESSAGES = {
    "hang": "The app stopped answering and was ended. Look for a loop that never finishes",
    "crash": "The browser process that ran the app crashed, perhaps for lack of memory",
    "memory": "The app took memory without end and was ended. Look for a list or a buffer that keeps growing",
}


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    if seen.stopped:
        yield Fault(_MESSAGES[seen.stopped], data={"kind": seen.stopped}, cause="stopped")


RULE = Rule(
    "hang",
    judge_cell=judge,
    after_presses=True,
    advice="Look for a loop whose end depends on the data, or a list that keeps growing.",
)
