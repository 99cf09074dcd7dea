"""A scenario's step that cannot be done, or whose expectation fails."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    if failed := seen.failed_step:
        cell = seen.scene.cell
        number, step = len(cell.steps), cell.steps[-1]
        yield Fault(
            f"Step {number} of {cell.fixture} ({step}) fails: {failed['why']}",
            data={"step": number},
            selector=failed["selector"],
            cause=f"{cell.fixture} {number}",
        )


RULE = Rule(
    "step",
    judge_cell=judge,
    after_presses=True,
    advice="Mend the app if it no longer does this. If the change is meant, record the flow again or edit "
    "the scenario's steps.",
)
