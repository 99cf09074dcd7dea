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
class PlaybackStep:
    # In ms after the step before.
    delay: int
    label: str
    kind: Literal["partial", "input", "update", "result", "cancel"]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    fixture: Fixture | None = None


# Compared by identity, so that a second run of the same steps starts afresh.
@dataclass(frozen=True, eq=False)
class Playback:
    steps: tuple[PlaybackStep, ...]


def play(first: Fixture, second: Fixture, delays: Delays) -> Playback:
    return Playback(
        (
            PlaybackStep(0, "Loading", "input", first.input),
            PlaybackStep(delays.loading, "Data", "result", fixture=first),
            PlaybackStep(delays.data, "Updating", "update", second.input),
            PlaybackStep(delays.updating, "New data", "result", fixture=second),
        )
    )


def cancelled_call(fixture: Fixture | None, delays: Delays) -> Playback:
    arguments = fixture.input if fixture else {}
    return Playback(
        (PlaybackStep(0, "Loading", "input", arguments), PlaybackStep(delays.loading, "Cancelled", "cancel"))
    )


def streamed_input(fixture: Fixture, delays: Delays) -> Playback:
    """The model writes the arguments bit by bit. Where they hold no list, the data stands in for them."""
    whole = dict(fixture.input)
    if main_list(whole) is None:
        whole |= fixture.data if isinstance(fixture.data, dict) else {"items": fixture.data}
    if found := main_list(whole):
        keys, rows = found
        parts = [with_value(whole, keys, rows[:count]) for count in _counts(len(rows))]
    else:
        parts = [dict(list(whole.items())[:count]) for count in _counts(len(whole))]
    return Playback(
        (
            *(PlaybackStep(delays.row, "Streaming", "partial", part) for part in parts),
            PlaybackStep(delays.row, "Streamed", "input", whole),
            PlaybackStep(delays.row, "Data", "result", fixture=fixture),
        )
    )


def _counts(total: int) -> list[int]:
    return [*range(1, min(total, _MAX_PARTS)), total]
