"""Saves a server's apps as plain HTML, with what they need to work offline."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from designer.base.errors import DesignerError
from designer.base.files import read_text, visible
from designer.base.outputs import is_pretty_json, remembered_owner
from designer.base.parsing import parse_json, pretty_json
from designer.host.preset import load_preset
from designer.host.records import table
from designer.host.scene import Cell, Scene
from designer.live.connection import Connection, NoAnswerError, ServerError, ServerInfo
from designer.live.drift import schema_drift
from designer.live.names import safe_name, unused_name
from designer.live.relay import Relay, fixture_of, meta_of, stage_app
from designer.live.tools import Json, ServerApp, Tool, embedded_app, result_text, tool_named
from designer.live.typed_arguments import suggestion
from designer.project.fixtures import DEFAULT_FIXTURE
from designer.project.load import HTML_SUFFIXES
from designer.project.model import DEFAULT_HOST, PROJECT_FILE

TOOLS_FILE = "tools-list.json"
_WIDTH = 720
_MAX_LOADS = 5
_MAX_CALLS = 100
# For a tool that says it polls. Nothing is going to happen while we record.
_POLL_SECONDS = 3

Forward = Callable[[str, Json], Future[Json]]
# Loads a scene in the engine, and passes on its app's requests until it falls quiet.
Load = Callable[[Scene, Forward], None]


def tools_with_apps(server_info: ServerInfo, named: Mapping[str, Json]) -> list[Tool]:
    """A tool that only apps may call opens no app, unless it is named or nothing else opens that app."""
    with_ui = [tool for tool in server_info.tools if tool.resource_uri]
    opened = {tool.resource_uri for tool in with_ui if tool.is_for_model}
    return [
        tool for tool in with_ui if tool.is_for_model or tool.name in named or tool.resource_uri not in opened
    ]


def tools_to_try(server_info: ServerInfo, named: Mapping[str, Json], *, unhinted: bool) -> list[Tool]:
    """Only a call shows whether a tool sends an MCP-UI app, and few tools are safe to call for that."""
    declares_apps = any(tool.resource_uri for tool in server_info.tools)

    def is_safe(tool: Tool) -> bool:
        callable_now = set(tool.required) <= tool.completed({}).keys()
        return not declares_apps and callable_now and (tool.read_only or (unhinted and not tool.destructive))

    return [
        tool for tool in server_info.tools if not tool.resource_uri and (tool.name in named or is_safe(tool))
    ]


class NoAppError(DesignerError):
    """The tool declares no app, and its result holds none."""


def _pulled_tool(folder: Path, name: str) -> Tool:
    with suppress(DesignerError):
        return Tool(table(parse_json(read_text(folder / f"{name}.meta.json", folder)), "tool"))
    return Tool({})


def name_in(folder: Path, tool: Tool, taken: list[str]) -> str:
    """Only what an earlier pull of the same tool wrote is replaced."""
    present = [path.stem for path in visible(folder, "*") if path.suffix.lower() in HTML_SUFFIXES]
    others = [name for name in present if _pulled_tool(folder, name).listed.get("name") != tool.name]
    return unused_name(safe_name(tool.name), [*others, *taken, Path(TOOLS_FILE).stem])


def pulled_files(
    stem: Path, server_info: ServerInfo, tool: Tool, app: ServerApp, relay: Relay | None
) -> dict[Path, str]:
    folder, name = stem.parent, stem.name
    files = {
        folder / f"{name}.html": app.html,
        folder / f"{name}.meta.json": pretty_json(meta_of(server_info, tool, app)),
    }
    if tool.output_schema:
        files[folder / "schemas" / f"{name}.schema.json"] = pretty_json(tool.output_schema)
    if relay:
        # An error does not take the place of an earlier good result.
        fixture = "error" if relay.result.get("isError") else DEFAULT_FIXTURE
        files[folder / "fixtures" / name / f"{fixture}.json"] = relay.fixture_text()
    return files


def _has_pulled_form(path: Path, content: bytes) -> bool:
    """`name_in` gives the name of an HTML file only if a pull wrote it."""
    if path.suffix == ".html":
        return True
    if path.match("fixtures/*/*.json"):
        meta = path.parents[2] / f"{path.parent.name}.meta.json"
    elif path.match("schemas/*.schema.json"):
        meta = path.parents[1] / f"{path.name.removesuffix('.schema.json')}.meta.json"
    else:
        meta = path
    return meta.exists() and is_pretty_json(content)


pulled_owner = remembered_owner(_has_pulled_form)


def pull_folder(folder: Path) -> Path:
    """A project shows only its own apps, so plain HTML gets a folder inside it."""
    return folder / "pulled" if (folder / PROJECT_FILE).exists() else folder


@dataclass
class Pull:
    connection: Connection
    server_info: ServerInfo
    folder: Path
    load: Load
    # Whether a tool that is marked destructive may be called.
    ask: Callable[[Tool], bool]
    warn: Callable[[str], None]
    files: dict[Path, str] = field(default_factory=dict)
    # Whether tools with no hints may be called. Asked once, at the first. None if nobody is there to ask.
    ask_unhinted: Callable[[Tool], bool] | None = None
    read_only: bool = False
    # The names of the tools with no hints that were called.
    called_unhinted: set[str] = field(default_factory=set)
    _answers: dict[str, bool] = field(default_factory=dict)
    _unhinted_answer: bool | None = None

    def take(self, tool: Tool, arguments: Json) -> str:
        """Adds the tool's app to `files`, and says what was taken."""
        app = self.connection.read_app(tool.resource_uri).result() if tool.resource_uri else None
        relay = self._call(tool, tool.completed(arguments))
        if not (app := app or (embedded_app(relay.result) if relay else None)):
            raise NoAppError("it declares no app, and sent none in a result")
        name = name_in(self.folder, tool, [path.stem for path in self.files if path.suffix == ".html"])
        if tool.output_schema:
            for drift in schema_drift(_pulled_tool(self.folder, name).output_schema, tool.output_schema):
                self.warn(f"{tool.name} has changed since the last pull: {drift.field}: {drift.message}")
        summary = "no result"
        if relay:
            failed = relay.result.get("isError")
            if failed:
                self.warn(f"{tool.name} answered with an error: {result_text(relay.result)[:300]}")
            else:
                self._record(name, tool, app, relay)
            called = ", ".join(dict.fromkeys(reply["tool"] for reply in relay.replies))
            summary = ("an error" if failed else "its result") + (
                f", and replies from {called}" if called else ""
            )
        self.files |= pulled_files(self.folder / name, self.server_info, tool, app, relay)
        return f"{name}.html with {summary}"

    def _may_call(self, tool: Tool) -> bool:
        if tool.name not in self._answers:
            self._answers[tool.name] = self._is_allowed(tool) or self._decide(tool)
        return self._answers[tool.name]

    def _is_allowed(self, tool: Tool) -> bool:
        """Whether the tool may be called with no further question."""
        if self.read_only:
            return tool.read_only
        if tool.unhinted:
            return self.ask_unhinted is None or bool(self._unhinted_answer)
        return not tool.destructive or self._answers.get(tool.name, False)

    def _decide(self, tool: Tool) -> bool:
        if self.read_only:
            self.warn(f"{tool.name!r} was not called: the server does not mark it as read-only.")
            return False
        if tool.destructive:
            return self.ask(tool)
        if self.ask_unhinted and self._unhinted_answer is None:
            self._unhinted_answer = self.ask_unhinted(tool)
        if not self._unhinted_answer:
            self.warn(f"{tool.name!r} was not called. --yes calls it.")
        return bool(self._unhinted_answer)

    def _note_call(self, tool: Tool | None) -> None:
        if tool and tool.unhinted:
            self.called_unhinted.add(tool.name)

    def _call(self, tool: Tool, arguments: Json) -> Relay | None:
        if missing := [name for name in tool.required if name not in arguments]:
            self.warn(f"{tool.name} was not called: it needs arguments. Add {suggestion(tool.name, missing)}")
            return None
        if not self._may_call(tool):
            return None
        self._note_call(tool)
        try:
            return Relay(self.connection, arguments, self.connection.call(tool.name, arguments).result())
        except ServerError:
            raise
        except DesignerError as error:
            self.warn(str(error))
            return None

    def _record(self, name: str, tool: Tool, app: ServerApp, relay: Relay) -> None:
        built, resource = stage_app(name, self.server_info, tool, app)
        fixture = fixture_of(relay)
        cell = Cell(name, DEFAULT_FIXTURE, "data", _WIDTH, "light")
        # With the widest policy of any host, so that the calls an app makes from behind a worker are saved too.
        preset = replace(load_preset(DEFAULT_HOST), csp=load_preset("claude").csp)
        scene = Scene(cell, built, preset, fixture, fixture, resource)
        # The engine cannot wait for a question, so a call that needs one is refused and asked about.
        # After a yes the app is loaded again.
        for _ in range(_MAX_LOADS):
            held = self._load_once(scene, relay)
            if not [wanted for wanted in held if self._may_call(wanted)]:
                break
        for failure in relay.failures:
            if isinstance(failure, NoAnswerError):
                cause = str(failure).partition("\n")[0]
                self.warn(
                    f"in the app of {tool.name}, {cause}. It is saved as a call that keeps the app waiting."
                )
            elif isinstance(failure, ServerError):
                raise failure
            else:
                self.warn(f"in the app of {tool.name}, {failure}")

    def _load_once(self, scene: Scene, relay: Relay) -> list[Tool]:
        """Returns the tools that the app wanted and was refused."""
        held: list[Tool] = []
        made: list[Future[Json]] = []

        def forward(method: str, params: Json) -> Future[Json]:
            tool = tool_named(self.server_info.tools, params.get("name")) if method == "tools/call" else None
            if tool and not self._is_allowed(tool):
                held.append(tool)
            elif earlier := relay.earlier(method, params):
                return earlier
            elif len(made) < _MAX_CALLS:
                self._note_call(tool)
                made.append(relay.forward(method, params, _POLL_SECONDS if tool and tool.polls else None))
                return made[-1]
            refusal: Future[Json] = Future()
            refusal.set_exception(DesignerError("The request was not passed on to the server"))
            return refusal

        self.load(scene, forward)
        return held
