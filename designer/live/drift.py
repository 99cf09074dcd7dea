"""Where a tool and its app no longer agree, field by field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any, Literal

from designer.host.records import table
from designer.host.resource import resource_of
from designer.layout.contract import load_contract
from designer.layout.document import load_layout
from designer.layout.expressions import ITEM, MEMBER
from designer.layout.model import Layout
from designer.live.shapes import branches, main_type, resolved
from designer.live.tools import Json, Tool
from designer.project.model import App, Project
from designer.project.schema import violations
from designer.project.templates import LAYOUT_TEMPLATE

_MAX_DEPTH = 8
_MAX_REPORTED = 200
Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Drift:
    severity: Severity
    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.severity}: {self.field}: {self.message}"


def bound_tool(project: Project, app: App) -> str | None:
    return (resource_of(project, app).tool or {}).get("name") if app.plain else app.tool


def drift_of(project: Project, app: App, tool: Tool, data: Any = None) -> list[Drift]:
    """Judged by the tool's output schema or, where it has none, by `data`, the data of one result."""
    schema = load_contract(project, app)
    wanted = schema.document if schema and isinstance(schema.document, dict) else {}
    has_data = data not in (None, {}, [])
    sent = tool.output_schema or (_schema_of(data) if has_data else {})
    layout = load_layout(project, app) if app.template == LAYOUT_TEMPLATE else None
    if layout and "bare_list" in layout.features:
        sent, data = (
            _unwrapped(sent),
            data["items"] if isinstance(data, dict) and [*data] == ["items"] else data,
        )
    found = [*schema_drift(wanted, sent), *_unmapped(app, sent), *_input_drift(app, tool)]
    found += _unsent(layout, sent, tool) if layout else []
    if schema and has_data:
        for broken in violations(schema, data):
            field = re.sub(r"\[\d+\]", "[]", broken.path).removeprefix("$").removeprefix(".")
            if broken.missing:
                field = _joined(field, "|".join(broken.missing))
            found.append(Drift("error", field or "(the data)", f"in this result, {broken.message}"))
    worst: dict[str, Drift] = {}
    for drift in sorted(found, key=lambda drift: ("error", "warning", "note").index(drift.severity)):
        worst.setdefault(drift.field, drift)
    return list(worst.values())


def schema_drift(wanted: Json, sent: Json) -> list[Drift]:
    return list(islice(_compare(wanted, sent, (wanted, sent), "", 0), _MAX_REPORTED))


def _schema_of(data: Any) -> Json:
    from genson import SchemaBuilder

    builder = SchemaBuilder()
    builder.add_object(data)
    return dict(builder.to_schema())


def _joined(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def _compare(
    app_side: Any, tool_side: Any, roots: tuple[Json, Json], path: str, depth: int
) -> Iterator[Drift]:
    wanted, sent = resolved(app_side, roots[0]), resolved(tool_side, roots[1])
    if not wanted or not sent or depth > _MAX_DEPTH:
        return
    field = path or "(the data)"
    allowed = {*wanted["type"], *(["integer"] if "number" in wanted["type"] else [])}
    if allowed and (strange := [name for name in sent["type"] if name not in allowed]):
        expected = " or ".join(name for name in wanted["type"] if name != "null") or "null"
        if strange != ["null"]:
            yield Drift(
                "error", field, f"the tool sends {' or '.join(strange)}, and the app expects {expected}"
            )
            return
        yield Drift("warning", field, f"the tool may send null, and the app expects {expected}")
    choices = [side["enum"] for side in (wanted, sent) if isinstance(side.get("enum"), list)]
    if len(choices) == 2 and (new := [repr(value) for value in choices[1] if value not in choices[0]]):
        yield Drift("error", field, f"the tool may send {', '.join(new)}, which the app does not allow")
    if "items" in wanted and "items" in sent:
        yield from _compare(wanted["items"], sent["items"], roots, f"{path}[]", depth + 1)
    # An object with no listed fields may hold anything.
    if wanted["properties"] and sent["properties"]:
        yield from _field_drift(wanted, sent, path)
        for name, inner in wanted["properties"].items():
            if name in sent["properties"]:
                yield from _compare(inner, sent["properties"][name], roots, _joined(path, name), depth + 1)


def _field_drift(wanted: Json, sent: Json, path: str) -> Iterator[Drift]:
    extra = [name for name in sent["properties"] if name not in wanted["properties"]]
    # "data, items or results": the app needs just one of such names.
    groups = [resolved(branch, {}).get("required", []) for branch in branches(wanted, "anyOf")]
    alternatives = [name for group in groups for name in group]
    if groups and not any(set(group) <= sent["properties"].keys() for group in groups):
        yield Drift(
            "error", _joined(path, "|".join(alternatives)), "the app needs one of these; the tool sends none"
        )
    for name in wanted["properties"]:
        field, needed = _joined(path, name), name in wanted["required"]
        if name in sent["properties"]:
            if needed and name not in sent["required"]:
                yield Drift("warning", field, "the app needs it, and the tool may leave it out")
        elif name not in alternatives:
            lack = f"the app {'needs' if needed else 'can use'} it, and the tool does not send it"
            yield Drift("error" if needed else "warning", field, lack + _hint(name, extra))
    closed = wanted.get("additionalProperties") is False
    for name in extra:
        message = f"the tool sends it, and the app's schema {'forbids' if closed else 'does not list'} it"
        yield Drift("error" if closed else "note", _joined(path, name), message)


def _hint(name: str, others: list[str]) -> str:
    return next((f". Is it {meant} now?" for meant in get_close_matches(name, others, n=1, cutoff=0.55)), "")


def _unmapped(app: App, sent: Json) -> Iterator[Drift]:
    """A mapping's path counts from the top of the data, or from a record."""
    fields = app.mapping.get("fields")
    paths = [value for value in app.mapping.values() if isinstance(value, str)]
    paths += [str(table(one).get("path", "")) for one in fields] if isinstance(fields, list) else []
    bases = [str(app.mapping.get(slot, "")).removesuffix("[]") for slot in ("records", "record", "chart")]
    for path in filter(None, paths):
        places = [
            place for one in path.split("|") for place in (one, *(f"{base}.{one}" for base in bases if base))
        ]
        if not any(_may_hold(sent, place) for place in places):
            yield Drift("error", path, "the app's mapping shows it, and the tool does not send it")


def _unwrapped(sent: Json) -> Json:
    """A bare list travels as `{"items": …}`."""
    fields = resolved(sent, sent).get("properties", {})
    definitions = {key: sent[key] for key in ("$defs", "definitions") if key in sent}
    return table(fields, "items") | definitions if [*fields] == ["items"] else sent


def _unsent(layout: Layout, sent: Json, tool: Tool) -> Iterator[Drift]:
    """Of the fields that a layout reads, the first on each path that the tool lacks."""
    for root, *keys in dict.fromkeys(read.path for read in layout.reads):
        whole = {"data": sent, "input": tool.input_schema}.get(root, {})
        schema, path = resolved(whole, whole), "input" * (root == "input")
        for key in keys:
            fields = schema.get("properties", {})
            if key == ITEM:
                schema, path = resolved(schema.get("items"), whole), f"{path}[]"
            elif key in fields:
                schema, path = resolved(fields[key], whole), _joined(path, key)
            else:
                if fields and key != MEMBER and not table(schema, "additionalProperties"):
                    verb = "take" if root == "input" else "send"
                    lack = f"the layout reads it, and the tool does not {verb} it{_hint(key, list(fields))}"
                    yield Drift("error", _joined(path, key), lack)
                break


def _may_hold(root: Json, path: str) -> bool:
    schema = resolved(root, root)
    for name in filter(None, re.split(r"\[\d*\]|\.", path)):
        if main_type(schema) == "array":
            schema = resolved(schema.get("items"), root)
        if not schema.get("properties") or '"' in name or "\\" in name:
            return main_type(schema) in ("", "object", "array")
        if name not in schema["properties"]:
            return False
        schema = resolved(schema["properties"][name], root)
    return True


def _input_drift(app: App, tool: Tool) -> Iterator[Drift]:
    if not (declared := table(dict(app.settings), "tool", "input_schema", "properties")):
        return
    taken = table(tool.input_schema, "properties")
    for name in (name for name in declared if taken and name not in taken):
        yield Drift("warning", f"input.{name}", f"the tool no longer takes it{_hint(name, list(taken))}")
    for name in (name for name in tool.required if name not in declared):
        yield Drift("error", f"input.{name}", "the tool requires it, and the app's binding does not list it")
