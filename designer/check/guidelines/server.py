"""The guidelines for what a server declares and sends."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from designer.check.guidelines.breach import Breach
from designer.host.records import table
from designer.host.scene import Scene
from designer.live.served_app import ServedApp, load_served_app
from designer.live.tools import Tool
from designer.project.model import Project

_MAX_RESULT = 150_000
_MAX_NAME = 64
_HINTS = ("readOnlyHint", "destructiveHint", "openWorldHint")
_NOT_ON_PHONES = ("camera", "microphone", "geolocation")


def server_breaches(project: Project, scenes: Sequence[Scene], directory: str) -> Iterator[Breach]:
    """`scenes` has one for each fixture."""
    served = load_served_app(project, project.app(scenes[0].cell.app), set())
    declared = served.declared
    for scene in scenes:
        result = served.result_of(scene.data, scene.fixture.result if scene.fixture else None)
        # The text often repeats the structured content.
        parts = (json.dumps(part, ensure_ascii=False, separators=(",", ":")) for part in result.values())
        if (size := max(map(len, parts))) > _MAX_RESULT:
            name = scene.cell.fixture
            message = f"The result of the fixture {name} has {size:,} characters, over {_MAX_RESULT:,}"
            yield Breach("result-size", message, name, where=(scene.cell,))
    if asked := [name for name in declared.permissions if name in _NOT_ON_PHONES]:
        yield Breach("permissions", f"The app asks for {', '.join(asked)}, which Claude denies on phones")
    if frames := declared.csp.get("frameDomains"):
        yield Breach("frames", f"The app embeds frames from {', '.join(frames)}")
    if not declared.domain:
        yield Breach("domain", "The app declares no ui.domain")
    if declared.tool is None:
        message = (
            f"The app's tool is not known. Pull the app from its server, for {served.app.name}.meta.json"
        )
        yield Breach("annotations", message, severity="review")
        return
    own = declared.tool if served.app.plain else served.tool
    if "outputSchema" not in own and "structuredContent" in served.default_result:
        yield Breach("output-schema", f"The tool {own['name']} has no outputSchema")
    for name, tool in _tools(project, served).items():
        if missing := _missing_hints(table(tool, "annotations"), directory):
            yield Breach("annotations", f"The tool {name} does not state {', '.join(missing)}", name)
        if len(name) > _MAX_NAME:
            yield Breach("tool-name", f"The name {name} has {len(name)} characters", name)
        # A hand-off gives every tool a title.
        if served.app.plain and not Tool(dict(tool)).title:
            yield Breach("tool-name", f"The tool {name} has no title", f"title of {name}")


def _tools(project: Project, served: ServedApp) -> Mapping[str, Mapping[str, Any]]:
    """As they were written, without the hints that a hand-off guesses."""
    declared = served.declared
    if served.app.plain:
        return declared.tools
    # Another app's own tool is judged with that app.
    others = {app.tool for app in project.apps}
    called = {name: declared.called.get(name, {}) for name in served.calls if name not in others}
    return {served.tool["name"]: declared.tool or {}, **called}


def _missing_hints(hints: Mapping[str, Any], directory: str) -> list[str]:
    stated = {name for name in _HINTS if isinstance(hints.get(name), bool)}
    if directory == "chatgpt":
        return [name for name in _HINTS if name not in stated]
    applies = hints.get("readOnlyHint") is True or "destructiveHint" in stated
    return [] if applies else ["readOnlyHint or destructiveHint"]
