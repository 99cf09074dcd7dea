"""Where a check presses an app's controls, and what it says of those that it did not reach."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from designer.host.scene import Scene
from designer.project.fixtures import DEFAULT_FIXTURE

if TYPE_CHECKING:
    from designer.check.observation import Observation

# For each app.
MAX_PRESSES = 24
_NAMED = 3

Reason = Literal["budget", "depth", "reach", "reply"]
_REASONS: dict[Reason, str] = {
    "budget": f"Not pressed, past the budget of {MAX_PRESSES} presses an app",
    "depth": "Not pressed, deeper than --depth",
    "reach": "Not pressed, covered or gone",
    "reply": "Results not seen, for want of a saved reply",
}


@dataclass
class Exploration:
    seen: "list[Observation]" = field(default_factory=list)
    presses: int = 0
    # The names of controls, or for `reply` of tools.
    unreached: dict[Reason, list[str]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        unreached = {reason: list(dict.fromkeys(names)) for reason, names in self.unreached.items()}
        return {"presses": self.presses, "budget": MAX_PRESSES, "not_reached": unreached}


def starting_scenes(observations: "Sequence[Observation]") -> list[Scene]:
    """The cells that have a kind of control which those before them lack. Narrow ones show the most faults."""

    def order(seen: "Observation") -> tuple[object, ...]:
        cell = seen.scene.cell
        return cell.state != "data", cell.fixture != DEFAULT_FIXTURE, cell.width

    known: set[str] = set()
    scenes = []
    for seen in sorted(observations, key=order):
        keys = seen.measured.get("controls")
        # A standalone page is in no sandbox, and its buttons talk to a server.
        if isinstance(keys, list) and not known.issuperset(keys) and not seen.scene.app.provenance.is_page:
            known.update(keys)
            scenes.append(seen.scene)
    return scenes


def scenario_scenes(observations: "Sequence[Observation]") -> list[Scene]:
    """One for each scenario that has steps: the widest, where no control is folded away."""
    scenes: dict[str, Scene] = {}
    for seen in sorted(observations, key=lambda seen: -seen.scene.cell.width):
        scene = seen.scene
        if scene.cell.state == "data" and scene.fixture and scene.fixture.steps and not seen.stopped:
            scenes.setdefault(scene.cell.fixture, scene)
    return list(scenes.values())


def describe_unreached(pressed: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    """A line for each reason. `pressed` holds each app's `Exploration.as_json`."""
    for reason, heading in _REASONS.items():
        missed = {app: names for app, one in pressed.items() if (names := one["not_reached"].get(reason))}
        if missed:
            yield f"{heading}: " + "; ".join(f"{_listed(names)} in {app}" for app, names in missed.items())


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(f'"{name}"' for name in names[:_NAMED]) + more
