"""An app that was sent data and shows nothing, or that asks for no height."""

from collections.abc import Iterator, Sequence

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.check.rules.handshake import gets_no_data
from designer.check.rules.states import has_something_to_show
from designer.host.container import container_size, first_mode


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    # An app that threw, or whose data never came, has another rule's error.
    if gets_no_data(observations):
        return
    for seen in observations:
        scene, content = seen.scene, seen.measured["content"]
        if scene.cell.state != "data" or seen.script_errors or seen.handshake_fault:
            continue
        if not content["nothing"]:
            if content["height"] == 0 and not container_size(scene, first_mode(scene)).fixed:
                yield Fault(
                    "The app reports a height of 0, so a host shows none of it",
                    data={"kind": "height"},
                    where=(scene.cell,),
                    advice="Report the height again after drawing. Content that is positioned absolutely, "
                    "or is 100% high, adds no height: give the page a min-height in px.",
                )
        elif any(refusal.cause == "webgl" for refusal in seen.refusals):
            yield Fault(
                "The app shows nothing here, but it draws with WebGL, which this machine lacks",
                "review",
                {"kind": "webgl"},
                where=(scene.cell,),
                advice="Look at it on a machine with WebGL, and show a message to readers who have none.",
            )
        elif scene.fixture and has_something_to_show(scene):
            message = "The app was sent its data and shows nothing"
            yield Fault(message, data={"kind": "nothing"}, where=(scene.cell,))


RULE = Rule(
    "blank",
    judge_cells=judge,
    needs=("content",),
    uses=("look", "delivery"),
    advice="Check that the app reads the fields that the data has, and that no style hides what it draws.",
)
