"""Tool calls that unfold in time: "play", streamed input, and the cancelled call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from designer.host.records import main_list, with_value
from designer.project.fixtures import Fixture

# A long list streams in this many steps, the first ones a row each.
_MAX_PARTS = 30


@dataclass(frozen=True)
class Delays:
    """In ms: how long each stage lasts, and the pause between streamed rows."""

    loading: int = 1500
    data: int = 2000
    updating: int = 1500
    row: int = 250


@dataclass(frozen=True)
class Step:
    # In ms after the step before.
    delay: int
    label: str
    kind: Literal["partial", "input", "update", "result", "cancel"]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    fixture: Fixture | None = None


# Compared by identity, so that a second run of the same steps starts afresh.
@dataclass(frozen=True, eq=False)
class Performance:
    steps: tuple[Step, ...]


def play(first: Fixture, second: Fixture, delays: Delays) -> Performance:
    return Performance(
        (
            Step(0, "Loading", "input", first.input),
            Step(delays.loading, "Data", "result", fixture=first),
            Step(delays.data, "Updating", "update", second.input),
            Step(delays.updating, "New data", "result", fixture=second),
        )
    )


def cancelled_call(fixture: Fixture | None, delays: Delays) -> Performance:
    arguments = fixture.input if fixture else {}
    return Performance((Step(0, "Loading", "input", arguments), Step(delays.loading, "Cancelled", "cancel")))


def streamed_input(fixture: Fixture, delays: Delays) -> Performance:
    """The model writes the arguments bit by bit. Where they hold no list, the data stands in for them."""
    whole = dict(fixture.input)
    if main_list(whole) is None:
        whole |= fixture.data if isinstance(fixture.data, dict) else {"items": fixture.data}
    if found := main_list(whole):
        keys, rows = found
        parts = [with_value(whole, keys, rows[:count]) for count in _counts(len(rows))]
    else:
        parts = [dict(list(whole.items())[:count]) for count in _counts(len(whole))]
    return Performance(
        (
            *(Step(delays.row, "Streaming", "partial", part) for part in parts),
            Step(delays.row, "Streamed", "input", whole),
            Step(delays.row, "Data", "result", fixture=fixture),
        )
    )


def _counts(total: int) -> list[int]:
    return [*range(1, min(total, _MAX_PARTS)), total]
