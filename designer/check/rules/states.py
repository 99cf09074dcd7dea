"""A state that is blank, or that looks the same as another."""

from collections.abc import Iterator, Sequence

from designer.check.analysis.json_values import leaves
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.check.rules.handshake import gets_no_data
from designer.host.preset import STATES, State
from designer.host.scene import STATES_WITH_FIXTURE, Cell, Scene
from designer.project.fixtures import EMPTY_FIXTURE


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    # What an app shows after it threw, or when its data never came, is another rule's finding.
    if gets_no_data(observations):
        return
    sound = [seen for seen in observations if not seen.script_errors and not seen.handshake_fault]
    shown = [seen for seen in sound if _is_distinct_state(seen)]
    for seen in shown:
        if seen.blank:
            state = seen.scene.cell.state
            yield Fault(
                f"The {state} state is blank",
                "warning",
                {"states": [state]},
                cause=f"blank {state}",
                where=(seen.scene.cell,),
            )
    yield from _alike([seen for seen in shown if not seen.blank and _can_be_compared(seen)])


def _is_distinct_state(seen: Observation) -> bool:
    """Without a fixture `data` is only `loading` again, and plain HTML need have no `updating`."""
    scene = seen.scene
    if scene.cell.state == "updating" and scene.app.provenance.is_foreign:
        return False
    if scene.cell.state in STATES_WITH_FIXTURE:
        return scene.fixture is not None or not seen.reads_data
    return True


def _can_be_compared(seen: Observation) -> bool:
    """A page that takes no data has one state, and a fixture that is empty or an error rightly looks so."""
    scene = seen.scene
    if not seen.reads_data and scene.chosen is None and scene.app.provenance.is_foreign:
        return False
    return scene.cell.state not in STATES_WITH_FIXTURE or has_something_to_show(scene)


def has_something_to_show(scene: Scene) -> bool:
    if scene.fixture is None:
        return True
    return not (scene.fixture.is_error or scene.fixture.name == EMPTY_FIXTURE or _is_hollow(scene.data))


def _is_hollow(data: object) -> bool:
    lists = [value for value in data.values() if isinstance(value, list)] if isinstance(data, dict) else []
    return (bool(lists) and not any(lists)) or all(value is None for _, value in leaves(data))


def _alike(observations: list[Observation]) -> Iterator[Fault]:
    """States that look the same at one width and scheme. All that are linked so are one finding."""
    by_look: dict[object, list[Cell]] = {}
    for seen in observations:
        cell = seen.scene.cell
        by_look.setdefault((cell.width, cell.scheme, seen.measured["look"]["painted"]), []).append(cell)
    groups: list[tuple[set[State], list[Cell]]] = []
    for cells in by_look.values():
        if len(states := {cell.state for cell in cells}) > 1:
            linked = [group for group in groups if group[0] & states]
            groups = [group for group in groups if group not in linked]
            groups.append(
                (
                    states.union(*(group[0] for group in linked)),
                    [cell for group in linked for cell in group[1]] + cells,
                )
            )
    for states, cells in groups:
        *others, last = names = [state for state in STATES if state in states]
        message = f"The {', '.join(others)} and {last} states look the same"
        yield Fault(message, "warning", {"states": names}, where=tuple(cells))


RULE = Rule(
    "states",
    judge_cells=judge,
    needs=("look",),
    uses=("delivery",),
    advice="Show a skeleton while loading, a prompt when there is no data, and the cause when there is an "
    "error.",
)
