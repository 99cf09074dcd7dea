"""A mapped field, or a field in a layout's expression, that has no value in any fixture."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError, shown_path
from designer.check.analysis.unbound import Unbound, unbound_in_layout
from designer.check.analysis.unmapped import unbound_in_mapping
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.rule import Rule
from designer.host.scene import Scene
from designer.host.scene_setup import replies_file
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.model import App


def judge(context: Context, app: App, scenes: Sequence[Scene]) -> Iterator[Fault]:
    layout = scenes[0].app.layout
    if not (layout or app.mapping) or not (samples := _samples(context, app, scenes)):
        return
    found = unbound_in_layout(app, layout, samples) if layout else unbound_in_mapping(context, app, samples)
    yield from (_fault(context, one) for one in found)


def _samples(context: Context, app: App, scenes: Sequence[Scene]) -> list[Any]:
    """Of all the app's fixtures, whichever are being checked, and of the replies that can take their place."""
    fixtures = {scene.fixture.path: scene.fixture for scene in scenes if scene.fixture}
    given_data = context.selection and context.selection.data
    for file in () if given_data else fixture_files(context.project, app):
        # A check of that fixture says what is wrong with it.
        with suppress(DesignerError):
            fixtures[file.path] = fixtures.get(file.path) or load_fixture(file)
    replies = [*scenes[0].replies, *(reply for fixture in fixtures.values() for reply in fixture.replies)]
    samples = [fixture.data for fixture in fixtures.values() if fixture.data and not fixture.is_error]
    samples += [reply.data for reply in replies if reply.tool == app.tool and reply.data]
    # A host wraps a bare list, and an app reads it either way.
    wrapped = [{"items": data} for data in samples if isinstance(data, list)]
    bare = [data["items"] for data in samples if isinstance(data, dict) and [*data] == ["items"]]
    return [*samples, *wrapped, *bare]


def _fault(context: Context, found: Unbound) -> Fault:
    root = context.project.root
    data: dict[str, Any] = {"path": found.path, "file": shown_path(found.file, root), "line": found.line}
    if found.nearest:
        data["nearest"] = found.nearest
    if found.edits:
        data["edits"] = found.edits
    return Fault(
        f"{found.path} has no value in any fixture ({data['file']}:{found.line})",
        "warning",
        data,
        found.selector,
        found.path,
        advice=f"The nearest field in the data is {found.nearest}. Use that, if it is the one you meant."
        if found.nearest
        else "",
    )


def _files(context: Context, name: str) -> list[Path]:
    app = context.project.app(name)
    return [replies_file(app), *(file.path for file in fixture_files(context.project, app))]


RULE = Rule(
    "binding",
    judge_bindings=judge,
    wanted=lambda context, _: not context.project.plain,
    reads=_files,
    advice="Choose a field that the data has, or add a fixture that has this one. "
    "In a layout, give an optional field a default, or show it only when it is there.",
)
