"""An app that never reports its height, under a host that needs it."""

from collections.abc import Iterator

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule


def judge(_context: Context, seen: Observation) -> Iterator[Fault]:
    # Some apps report only once they have data, and an app without a handshake has another finding.
    if seen.lacks_height and seen.connected and seen.scene.cell.state == "data" and not seen.blank:
        preset = seen.scene.preset
        yield Fault(
            f"The app never reports its height, so {preset.title} does not fit the frame to it",
            "warning",
            {"height": preset.first_height},
        )


RULE = Rule(
    "height",
    judge_cell=judge,
    advice="Send ui/notifications/size-changed whenever the content's height changes. In the official SDK,"
    " leave autoResize on.",
)
