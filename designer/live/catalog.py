"""What `serve` answers. The folder is read again for each request, so a host sees every edit."""

import sys
from collections.abc import Callable
from pathlib import Path

from designer.base.errors import DesignerError
from designer.host.events import Navigation
from designer.host.navigation import arrival
from designer.host.preset import load_preset
from designer.host.records import table
from designer.host.resource import MIME_TYPE
from designer.host.scene import Cell, Scene
from designer.live.offer import Offer, app_only_tools, offer_of, offers_of
from designer.live.tools import Json
from designer.project.fixtures import DEFAULT_FIXTURE, Fixture
from designer.project.load import load_project
from designer.project.model import DEFAULT_HOST, DEFAULT_WIDTHS
from designer.project.replies import contains, find_reply
from designer.project.results import error_result

FIXTURE_ARGUMENT = "fixture"


class Catalog:
    def __init__(self, path: Path) -> None:
        self._path = path
        project = load_project(path)
        self.name = project.name
        self._last_good = {offer.app.name: offer for offer in offers_of(project)}
        if all(offer.built.standalone for offer in self._last_good.values()):
            raise DesignerError("there is no MCP app here to serve", project.path)

    def offers(self, concerned: Callable[[Offer], bool] = lambda offer: True) -> list[Offer]:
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
                    self._last_good[app.name] = offer_of(project, app, taken)
                except DesignerError as error:
                    _warn(error)
        return [offer for offer in self._last_good.values() if not offer.built.standalone]

    def tools(self) -> list[Json]:
        offers = self.offers()
        own = [_optional(offer.tool, [fixture.name for fixture in offer.fixtures]) for offer in offers]
        return own + [_optional(tool, []) for tool, _ in app_only_tools(offers)]

    def resources(self) -> list[Json]:
        return [offer.resource for offer in self.offers()]

    def read(self, uri: str) -> Json | None:
        for offer in self.offers(lambda offer: offer.declared.uri == uri):
            if offer.declared.uri == uri:
                return {
                    "uri": uri,
                    "mimeType": MIME_TYPE,
                    "text": offer.built.html,
                    "_meta": offer.resource["_meta"],
                }
        saved = (
            one
            for offer in self._last_good.values()
            for fixture in offer.fixtures
            for one in fixture.resources
        )
        return next((dict(one) for one in saved if one["uri"] == uri), None)

    def call(self, name: str, arguments: Json) -> tuple[Json, float] | None:
        """The result, and the seconds that it is to take."""
        offers = self.offers(lambda offer: bool(arguments) or name in (offer.tool["name"], *offer.calls))
        owner = next((offer for offer in offers if offer.tool["name"] == name), None)
        caller = owner or next((offer for offer in offers if name in offer.calls), None)
        if caller is None:
            return None
        if owner and (chosen := _chosen_fixture(owner, arguments)):
            return chosen, 0
        replies = [reply for offer in [caller, *offers] for reply in offer.replies]
        if (arguments or not owner) and (reply := find_reply(replies, name, arguments)):
            return caller.result_of(reply.data, reply.result), reply.delay / 1000
        if owner:
            return _opened(owner, arguments, offers) if arguments else owner.default_result, 0
        text = f"{name} is a stand-in from the design, and changed nothing."
        return {"content": [{"type": "text", "text": text}], "structuredContent": {"received": arguments}}, 0


def _chosen_fixture(offer: Offer, arguments: Json) -> Json | None:
    """The one that is named, else the scenario whose input these arguments hold."""
    own_argument = FIXTURE_ARGUMENT in table(offer.tool, "inputSchema", "properties")
    if (name := arguments.get(FIXTURE_ARGUMENT)) and not own_argument:
        found = next((fixture for fixture in offer.fixtures if fixture.name == name), None)
        if found is None:
            names = ", ".join(fixture.name for fixture in offer.fixtures)
            return error_result(f"There is no fixture named {name!r}. The fixtures are: {names}")
    else:
        matches = [
            fixture for fixture in offer.fixtures if fixture.input and contains(arguments, fixture.input)
        ]
        found = max(matches, key=lambda fixture: len(fixture.input), default=None)
    return offer.result_of(found.data, found.result) if found else None


def _opened(target: Offer, arguments: Json, offers: list[Offer]) -> Json:
    """As the preview opens one app from another: with the record that was clicked, or filtered."""
    sources = [offer for offer in offers if target.app.name in offer.opens and offer.fixtures]
    known = [fixture.data for offer in sources for fixture in offer.fixtures]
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
    return tool | {"inputSchema": schema, "annotations": {"readOnlyHint": True}}


def _warn(error: DesignerError) -> None:
    print(f"mcp-designer: {error}", file=sys.stderr, flush=True)
