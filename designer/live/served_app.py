"""A project in the protocol's terms: for each app a tool, a resource, and the tools that it calls.

`serve` and the hand-off both read this, so they cannot disagree.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from designer.builder.build import build_app
from designer.builder.built import BuiltApp
from designer.builder.config import resolve_options, template_of
from designer.host.fallback import fallback_text
from designer.host.offline_server import USAGE_TOOL
from designer.host.openai_meta import OLDER_MIME_TYPE
from designer.host.records import objects_in, table
from designer.host.resource import MIME_TYPE, Resource, resource_of, tool_meta
from designer.host.scene_setup import replies_of
from designer.layout.calls import calls_of
from designer.layout.contract import load_contract
from designer.layout.expressions import ITEM, MEMBER
from designer.live import output_schema
from designer.live.drift import bound_tool
from designer.live.secrets import snake_case
from designer.live.tools import Json, Tool
from designer.project.app_files import fixture_files, free_name
from designer.project.fixtures import Fixture, load_fixture
from designer.project.model import App, Project
from designer.project.replies import Reply
from designer.project.schema import Schema
from designer.project.templates import default_tool_name

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
_SCRIPTED_CALL = re.compile(r"""\bcallTool\(\s*["'`]([\w.-]+)["'`]""")
# These show one record, which the caller names.
_BY_ID = ("detail", "form")
_USAGE_LISTING: Json = {
    "description": "Logs that an app has drawn its data, or has shown an error.",
    "annotations": {"readOnlyHint": False, "destructiveHint": False},
    "inputSchema": {
        "type": "object",
        "properties": {
            "app": {"type": "string"},
            "event": {"enum": ["render", "error"]},
            "ms": {"type": "number"},
            "message": {"type": "string"},
        },
    },
}


@dataclass(frozen=True)
class ServedApp:
    app: App
    built: BuiltApp
    declared: Resource
    fixtures: tuple[Fixture, ...]
    # Those that serve all of the fixtures.
    shared_replies: tuple[Reply, ...]
    options: Mapping[str, Any]
    # As a server lists it.
    tool: Json
    # The names of the other tools that the app calls, and of the apps that it opens.
    calls: tuple[str, ...]
    opens: tuple[str, ...]

    @property
    def replies(self) -> list[Reply]:
        """A server does not know which fixture an app shows, so those that serve the first one come first."""
        first, *others = [fixture.replies for fixture in self.fixtures] or [()]
        return [*first, *self.shared_replies, *chain(*others)]

    @property
    def resource(self) -> Json:
        """As a server lists it."""
        ui: Json = {"csp": {}, "permissions": {}} | self.declared.ui
        names = {"uri": self.declared.uri, "name": self.app.name, "title": self.app.title}
        mime_type = OLDER_MIME_TYPE if self.declared.mime_type == OLDER_MIME_TYPE else MIME_TYPE
        return names | {"mimeType": mime_type, "_meta": {**self.declared.meta, "ui": ui}}

    @property
    def samples(self) -> list[Any]:
        """The data that its own tool answers with."""
        own = (reply for reply in self.replies if reply.tool == self.tool["name"])
        return [
            *(fixture.data for fixture in self.fixtures if not fixture.is_error),
            *(reply.data for reply in own),
        ]

    def contract(self, project: Project) -> Schema | None:
        return load_contract(project, self.app, self.samples)

    def result_of(self, data: Any, whole: Mapping[str, Any] | None = None) -> Json:
        """Structured content for the app and text for the model. A whole result keeps what it has."""
        result = dict(whole or {})
        if result.get("isError"):
            return result
        if not result.get("content"):
            # Somebody else's app may read its data from the text.
            text = (
                json.dumps(data, ensure_ascii=False)
                if self.app.plain
                else fallback_text(self.app.title, data, self.built.layout)
            )
            result["content"] = [{"type": "text", "text": text}]
        result.pop("structuredContent", None)
        if isinstance(data, dict):
            result["structuredContent"] = data
        elif not self.app.plain and (data is not None or whole is None):
            result["structuredContent"] = {} if data is None else {"items": data}
        return result

    @property
    def default_result(self) -> Json:
        first = self.fixtures[0] if self.fixtures else None
        return self.result_of(first.data, first.result) if first else self.result_of({})


def load_served_apps(project: Project) -> list[ServedApp]:
    """A standalone page is among them, though it is no resource: see `built.provenance.is_page`."""
    taken: set[str] = set()
    return [load_served_app(project, app, taken) for app in project.apps]


def load_served_app(project: Project, app: App, taken: set[str]) -> ServedApp:
    """Hosts tell a tool by its name alone, so it gets one that is not in `taken`, and adds it there."""
    name = free_name(bound_tool(project, app) or default_tool_name(app.name), taken.__contains__)
    taken.add(name)
    built, declared = build_app(project, app), resource_of(project, app)
    fixtures = tuple(map(load_fixture, fixture_files(project, app)))
    shared = replies_of(project, app)
    replies = chain(*(fixture.replies for fixture in fixtures), shared)
    template = None if app.plain else template_of(project, app)
    options = resolve_options(project, app, template) if template else {}
    calls = called_tools(options, replies, built if template else None)
    opens = (
        [options[key] for key, option in template.options.items() if option.type == "app"] if template else []
    )

    listed = dict(declared.tool or {})
    schema = table(listed, "inputSchema")
    if "properties" not in schema:
        by_id = [{"id": ""}] if app.template in _BY_ID else []
        seen = flat_schema([*(fixture.input for fixture in fixtures), *by_id])
        seen["properties"] |= {key: {} for key in _inputs_read(built) if key not in seen["properties"]}
        schema = seen | schema
    ui = {"visibility": ["model", "app"]} | table(listed, "_meta", "ui") | {"resourceUri": declared.uri}
    about = f": {template.shows[:1].lower()}{template.shows[1:]}" if template else ""
    tool = {
        "name": name,
        "title": Tool(listed).title or app.title,
        "description": listed.get("description") or f"Shows “{app.title}” in the chat{about.rstrip('.')}.",
        "inputSchema": schema,
        "annotations": hints_of(listed, shows_app=True),
        "_meta": table(listed, "_meta") | {"ui": ui, "ui/resourceUri": declared.uri},
    }
    opens += [call.target for call in calls_of(built.layout) if call.action == "app"]
    targets = _names([*opens, *(button.get("app") for button in _buttons(options))])
    others = tuple(call for call in _names(calls) if call not in (name, app.tool))
    served = ServedApp(
        app, built, declared, fixtures, shared, options, tool, others, tuple(filter(project.find, targets))
    )
    return replace(served, tool=tool | _own_output(project, served))


def _inputs_read(built: BuiltApp) -> Iterator[str]:
    paths = (read.path for read in built.layout.reads) if built.layout else ()
    return (path[1] for path in paths if path[0] == "input" and path[1:] and path[1] not in (ITEM, MEMBER))


def hints_of(listed: Mapping[str, Any], *, shows_app: bool) -> Json:
    """With the three that the directories require. What an app calls is taken to change data."""
    said = table(listed, "annotations")
    read_only = said.get("readOnlyHint", shows_app and not said.get("destructiveHint"))
    return {"readOnlyHint": read_only, "destructiveHint": not read_only, "openWorldHint": False} | said


def title_of(name: str) -> str:
    return snake_case(name).replace("_", " ").capitalize() if name.isascii() else name


def _own_output(project: Project, served: ServedApp) -> Json:
    written = table(served.declared.tool, "outputSchema")
    source = table(served.app.settings, "tool").get("output_schema", "schema")
    if written or source == "none":
        return {"outputSchema": written} if written.get("type") == "object" else {}
    answers: list[Fixture | Reply] = [*served.fixtures]
    answers += [reply for reply in served.replies if reply.tool == served.tool["name"]]
    schema = served.contract(project) if source == "schema" else None
    if (sampled := _sampled_output(served, answers)) and schema and isinstance(schema.document, dict):
        return {"outputSchema": output_schema.from_app_schema(schema.document, [one.data for one in answers])}
    return sampled


def _sampled_output(served: ServedApp, answers: Iterable[Fixture | Reply]) -> Json:
    """A tool that answers somebody else's app in text alone has no output schema."""
    results = [served.result_of(one.data, one.result) for one in answers]
    contents = [result.get("structuredContent") for result in results if not result.get("isError")]
    if served.app.plain and None in contents:
        return {}
    return {"outputSchema": output_schema.from_samples([one for one in contents if one])}


def _buttons(options: Mapping[str, Any]) -> list[Json]:
    return [
        one for value in options.values() if isinstance(value, list) for one in value if type(one) is dict
    ]


def called_tools(
    options: Mapping[str, Any], replies: Iterable[Reply], built: BuiltApp | None
) -> tuple[str, ...]:
    calls = [value for key, value in options.items() if key.split("_")[-1] == "tool"]
    calls += [USAGE_TOOL] if options.get("report_usage") else []
    calls += [button.get("tool") for button in _buttons(options)] + [reply.tool for reply in replies]
    calls += [call.target for call in calls_of(built.layout if built else None) if call.action == "tool"]
    return _names([*calls, *(_SCRIPTED_CALL.findall(built.provenance.script) if built else [])])


def _names(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value and isinstance(value, str)))


def flat_schema(examples: Iterable[Mapping[str, Any]]) -> Json:
    """Of the plain values among the arguments that were seen. None is required."""
    fields: dict[str, Json] = {}
    for name, value in (pair for example in examples for pair in example.items()):
        if kind := _JSON_TYPES.get(type(value)):
            # An id may be a number or text, and a strict server refuses the other kind.
            fields.setdefault(name, {"type": ["string", "number"] if name == "id" else kind})
    return {"type": "object", "properties": fields}


def _sent_by(served: ServedApp, tool: str) -> Iterator[str]:
    """The names of the arguments with which a template calls `tool`."""
    options = served.options
    if tool == options.get("submit_tool"):
        form = [options.get("fields"), *(fixture.data for fixture in served.fixtures[:1])]
        lists = [form[0], *(one.get("fields") for one in objects_in(form))]
        yield from _names(table(field).get("name") for one in lists if isinstance(one, list) for field in one)
    if tool == options.get("update_tool"):
        yield "id"
    for key in ("actions", "bulk_actions"):
        for button in (button for button in options.get(key, []) if table(button).get("tool") == tool):
            yield from [*table(button, "args"), *(["ids"] if key == "bulk_actions" else [])]


def _sent_by_layouts(served_apps: Iterable[ServedApp], tool: str) -> dict[str, Json]:
    """Each argument's schema. One that calls send in different types has none."""
    fields: dict[str, Json] = {}
    for served in served_apps:
        for call in calls_of(served.built.layout):
            if (call.action, call.target) == ("tool", tool):
                for name, schema in call.argument_schemas(served.samples).items():
                    fields[name] = schema if fields.get(name, schema) == schema else {}
    return fields


def app_only_tools(served_apps: Iterable[ServedApp]) -> Iterator[tuple[Json, ServedApp]]:
    """The tools that apps call and that open no app, each with the first app that calls it."""
    served_apps = list(served_apps)
    taken = {served.tool["name"] for served in served_apps}
    for served in served_apps:
        for name in (name for name in served.calls if name not in taken):
            taken.add(name)
            known = dict(served.declared.tools.get(name, _USAGE_LISTING if name == USAGE_TOOL else {}))
            for caller in reversed(served_apps):
                known |= caller.declared.called.get(name, {})
            seen = flat_schema(reply.arguments for reply in served.replies if reply.tool == name)
            seen["properties"] |= {key: {} for key in _sent_by(served, name) if key not in seen["properties"]}
            sent = _sent_by_layouts(served_apps, name)
            seen["properties"] |= {
                key: one for key, one in sent.items() if one or key not in seen["properties"]
            }
            tool = {
                "name": name,
                "title": Tool(known).title or title_of(name),
                "annotations": hints_of(known, shows_app=False),
                "description": known.get("description") or f"Called by the app “{served.app.title}”.",
                "inputSchema": known.get("inputSchema") or seen,
                "_meta": tool_meta(served.declared.uri, visibility=["app"]),
            }
            if table(known, "outputSchema").get("type") == "object":
                tool["outputSchema"] = known["outputSchema"]
            elif table(served.app.settings, "tool", "calls", name).get("output_schema") != "none":
                replies = [reply for one in served_apps for reply in one.replies if reply.tool == name]
                tool |= _sampled_output(served, replies)
            yield tool, served
