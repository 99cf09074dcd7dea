"""What `serve` answers. The folder is read again for each request, so a host sees every edit."""

import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path

from designer.assets.pictures import is_picture
from designer.assets.sample_photos import named_photos, photo_addresses, texts_in, with_addresses
from designer.base.errors import DesignerError
from designer.host.events import Navigation
from designer.host.navigation import arrival
from designer.host.preset import load_preset
from designer.host.records import table
from designer.host.scene import Cell, Scene
from designer.live.output_schema import fitted
from designer.live.served_app import ServedApp, app_only_tools, load_served_app, load_served_apps
from designer.live.tools import Json
from designer.project.fixtures import DEFAULT_FIXTURE, Fixture
from designer.project.load import load_project
from designer.project.model import DEFAULT_HOST, DEFAULT_WIDTHS
from designer.project.replies import contains, find_reply
from designer.project.results import error_result

FIXTURE_ARGUMENT = "fixture"
# Hosts limit the size of a result.
_PHOTOS_BYTES = 90_000


class Catalog:
    def __init__(self, path: Path) -> None:
        self._path = path
        project = load_project(path)
        self.name = project.name
        self._last_good = {served.app.name: served for served in load_served_apps(project)}
        if all(served.built.provenance.is_page for served in self._last_good.values()):
            raise DesignerError("there is no MCP app here to serve", project.path)

    def served_apps(self, concerned: Callable[[ServedApp], bool] = lambda served: True) -> list[ServedApp]:
        """Only new and `concerned` apps are read again. A broken one keeps its last good version."""
        try:
            project = load_project(self._path)
            self._last_good = {
                app.name: self._last_good[app.name] for app in project.apps if app.name in self._last_good
            }
        except DesignerError as error:
            _warn(error)
        else:
            taken: set[str] = set()
            for app in project.apps:
                if (known := self._last_good.get(app.name)) and not concerned(known):
                    taken.add(known.tool["name"])
                    continue
                try:
                    self._last_good[app.name] = load_served_app(project, app, taken)
                except DesignerError as error:
                    _warn(error)
        return [served for served in self._last_good.values() if not served.built.provenance.is_page]

    def tools(self) -> list[Json]:
        served_apps = self.served_apps()
        own = [
            _optional(served.tool, [fixture.name for fixture in served.fixtures]) for served in served_apps
        ]
        return own + [_optional(tool, []) for tool, _ in app_only_tools(served_apps)]

    def resources(self) -> list[Json]:
        return [served.resource for served in self.served_apps()]

    def read(self, uri: str) -> Json | None:
        for served in self.served_apps(lambda served: served.declared.uri == uri):
            if served.declared.uri == uri:
                return {
                    "uri": uri,
                    "mimeType": served.resource["mimeType"],
                    "text": served.built.html,
                    "_meta": served.resource["_meta"],
                }
        saved = (
            one
            for served in self._last_good.values()
            for fixture in served.fixtures
            for one in fixture.resources
        )
        return next((dict(one) for one in saved if one["uri"] == uri), None)

    def call(self, name: str, arguments: Json) -> tuple[Json, float] | None:
        """The result, and the seconds that it is to take."""
        served_apps = self.served_apps(
            lambda served: bool(arguments) or name in (served.tool["name"], *served.calls)
        )
        if (answer := self._answer(name, arguments, served_apps)) is None:
            return None
        tools = chain(
            (served.tool for served in served_apps), (tool for tool, _ in app_only_tools(served_apps))
        )
        result = fitted(next(tool for tool in tools if tool["name"] == name), answer[0])
        return _with_photos(result, served_apps, name), answer[1]

    def _answer(self, name: str, arguments: Json, served_apps: list[ServedApp]) -> tuple[Json, float] | None:
        owner = next((served for served in served_apps if served.tool["name"] == name), None)
        caller = owner or next((served for served in served_apps if name in served.calls), None)
        if caller is None:
            return None
        if owner and (chosen := _chosen_fixture(owner, arguments)):
            return chosen, 0
        replies = [reply for served in [caller, *served_apps] for reply in served.replies]
        if (arguments or not owner) and (reply := find_reply(replies, name, arguments)):
            return caller.result_of(reply.data, reply.result), reply.delay / 1000
        if owner:
            return _opened(owner, arguments, served_apps) if arguments else owner.default_result, 0
        text = f"{name} is a stand-in from the design, and changed nothing."
        return {"content": [{"type": "text", "text": text}], "structuredContent": {"received": arguments}}, 0


def _with_photos(result: Json, served_apps: list[ServedApp], tool: str) -> Json:
    """A host cannot fetch sample photos, so the result holds them. The model's text keeps their names."""
    data = result.get("structuredContent")
    named = set(filter(is_picture, texts_in(data)))
    photos: dict[str, Path] = {}
    for served in sorted(served_apps, key=lambda one: (one.tool["name"] == tool, tool in one.calls)):
        found = named_photos(served.fixtures, served.shared_replies) if named else {}
        photos |= {name: file for name, file in found.items() if name in named and file.is_file()}
    if not photos:
        return result
    room = _PHOTOS_BYTES // sum(text in photos for text in texts_in(data))
    return result | {"structuredContent": with_addresses(data, photo_addresses(photos, room))}


def _chosen_fixture(served: ServedApp, arguments: Json) -> Json | None:
    """The one that is named, else the scenario whose input these arguments hold."""
    own_argument = FIXTURE_ARGUMENT in table(served.tool, "inputSchema", "properties")
    if (name := arguments.get(FIXTURE_ARGUMENT)) and not own_argument:
        found = next((fixture for fixture in served.fixtures if fixture.name == name), None)
        if found is None:
            names = ", ".join(fixture.name for fixture in served.fixtures)
            return error_result(f"There is no fixture named {name!r}. The fixtures are: {names}")
    else:
        matches = [
            fixture for fixture in served.fixtures if fixture.input and contains(arguments, fixture.input)
        ]
        found = max(matches, key=lambda fixture: len(fixture.input), default=None)
    return served.result_of(found.data, found.result) if found else None


def _opened(target: ServedApp, arguments: Json, served_apps: list[ServedApp]) -> Json:
    """As the preview opens one app from another: with the record that was clicked, or filtered."""
    sources = [served for served in served_apps if target.app.name in served.opens and served.fixtures]
    known = [fixture.data for served in sources for fixture in served.fixtures]
    everything = Fixture(DEFAULT_FIXTURE, target.app.path, "", known)
    cell = Cell(target.app.name, DEFAULT_FIXTURE, "data", DEFAULT_WIDTHS[0], "light")
    scene = Scene(cell, target.built, load_preset(DEFAULT_HOST), everything)
    found = arrival(
        scene, Navigation(target.app.name, arguments, target.tool["name"]), target.app, target.fixtures, ()
    )
    return target.result_of(found.data, found.result)


def _optional(tool: Json, fixtures: list[str]) -> Json:
    """The fixtures need no input, so no argument is required."""
    schema = {key: value for key, value in tool["inputSchema"].items() if key != "required"}
    if len(fixtures) > 1:
        choice = {"type": "string", "enum": fixtures, "description": "The sample data to show."}
        schema["properties"] = {FIXTURE_ARGUMENT: choice} | table(schema, "properties")
    return tool | {"inputSchema": schema}


def _warn(error: DesignerError) -> None:
    print(f"mcp-designer: {error}", file=sys.stderr, flush=True)
