"""Passes an app's requests to the live server, and keeps the answers as a scenario."""

from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from designer.base.parsing import pretty_json
from designer.builder.built import AppKind, BuiltApp, Provenance
from designer.host.records import table
from designer.host.resource import Resource, resource_from_meta
from designer.live.connection import Connection, NoAnswerError, ServerInfo
from designer.live.tools import Json, ServerApp, Tool
from designer.project.fixtures import DEFAULT_FIXTURE, SCENARIO_FORMAT, Fixture, parse_fixture
from designer.project.replies import MAX_DELAY


def meta_of(server_info: ServerInfo, tool: Tool, app: ServerApp) -> Json:
    """What NAME.meta.json holds."""
    meta = {"tool": tool.listed, "tools": [other.listed for other in server_info.tools], "ui": app.ui}
    return meta | {key: value for key, value in (("mimeType", app.mime_type), ("_meta", app.meta)) if value}


def stage_app(name: str, server_info: ServerInfo, tool: Tool, app: ServerApp) -> tuple[BuiltApp, Resource]:
    """A server's app that is on no disk. Its source is below a file, so nothing can be read beside it."""
    source = Path(__file__) / f"{name}.html"
    built = BuiltApp(name, app.html, source, provenance=Provenance(AppKind.FILE, app.html))
    return built, resource_from_meta(meta_of(server_info, tool, app), name)


class Relay:
    def __init__(self, connection: Connection, arguments: Mapping[str, Any], result: Json) -> None:
        self._connection = connection
        self.arguments: Json = connection.mask.value(dict(arguments))
        # The app sees these masked, and sends them so when it refreshes.
        self._secrets = {
            name: value for name, value in arguments.items() if value != self.arguments.get(name)
        }
        self.result = result
        self._calls: list[tuple[str, Json, Future[Json]]] = []
        self._reads: list[Future[Json]] = []

    def earlier(self, method: str, params: Json) -> Future[Json] | None:
        """The answer to the same call, if it has been made."""
        asked = (method, params.get("name"), table(params, "arguments"))
        return next((done for tool, given, done in self._calls if ("tools/call", tool, given) == asked), None)

    def forward(self, method: str, params: Json, patience: float | None = None) -> Future[Json]:
        if method == "resources/list":
            return self._connection.list_resources()
        if method == "resources/read":
            self._reads.append(self._connection.read_resource(str(params.get("uri"))))
            return self._reads[-1]
        tool, arguments = str(params.get("name")), table(params, "arguments")
        real = {
            name: value
            for name, value in self._secrets.items()
            if arguments.get(name) == self.arguments.get(name)
        }
        answer = self._connection.call(tool, arguments | real, patience)
        if not self.earlier(method, params):
            self._calls.append((tool, arguments, answer))
        return answer

    @property
    def failures(self) -> list[BaseException]:
        answers = [*(answer for *_, answer in self._calls), *self._reads]
        return [error for answer in answers if answer.done() and (error := answer.exception())]

    @property
    def replies(self) -> list[Json]:
        replies = []
        for tool, arguments, answer in self._calls:
            if answer.done():
                error = answer.exception()
                # Without its server's stderr, which is no part of the design.
                outcome: Json = (
                    {"error": str(error).partition("\n")[0]} if error else {"result": answer.result()}
                )
                if isinstance(error, NoAnswerError):
                    # Offline too, an app that polls is to wait, and not to ask again at once.
                    outcome["delay"] = MAX_DELAY
                replies.append({"tool": tool, "arguments": self._connection.mask.value(arguments)} | outcome)
        return replies

    def fixture_text(self) -> str:
        """The result alone, or a scenario where there is more to keep."""
        read = [one.result() for one in self._reads if one.done() and not one.exception()]
        resources = {content["uri"]: content for answer in read for content in answer["contents"]}
        more = {"input": self.arguments, "replies": self.replies, "resources": list(resources.values())}
        if not any(more.values()):
            # With no content at all it would be taken for bare data.
            return pretty_json(
                self.result if any(self.result.values()) or "structuredContent" in self.result else {}
            )
        scenario = {"scenario": SCENARIO_FORMAT, "input": self.arguments, "result": self.result}
        return pretty_json(scenario | {key: value for key, value in more.items() if value})


def fixture_of(relay: Relay) -> Fixture:
    return parse_fixture(DEFAULT_FIXTURE, Path("the tool's result"), relay.fixture_text())
