"""Reads an app's request to open another, as the model would, and finds the data that the other is to show."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.host.events import Navigation
from designer.host.records import main_list, objects_in, with_value
from designer.host.scene import Scene
from designer.project.fixtures import DEFAULT_FIXTURE, Fixture
from designer.project.model import App
from designer.project.replies import Reply, contains, find_reply

_WORDS = re.compile(r'Open the (.+?) app: call the tool "(.+?)" with the arguments (\{.*\})\s*', re.DOTALL)
_ID_KEYS = ("id", "_id", "uuid", "key")


def read_navigation(text: str) -> Navigation | None:
    if found := _WORDS.fullmatch(text):
        with suppress(DesignerError):
            return Navigation(found[1], parse_json(found[3]), found[2])
    return None


def arrival(
    source: Scene, navigation: Navigation, target: App, fixtures: Sequence[Fixture], replies: Sequence[Reply]
) -> Fixture:
    """What the target's tool returns for these parameters. `fixtures` and `replies` are the target's."""
    params, tool = navigation.params, navigation.tool or target.tool or navigation.app
    own = fixtures[0] if fixtures else Fixture(DEFAULT_FIXTURE, target.path, "", {})
    if reply := source.reply_to(tool, params) or find_reply([*own.replies, *replies], tool, params):
        return replace(own, data=reply.data, result=reply.result, input=params)
    if scenario := next((one for one in fixtures if one.input and contains(params, one.input)), None):
        return replace(scenario, input=params)
    data = _improvised(source, params, target, own.data)
    return (
        replace(own, input=params) if data is own.data else replace(own, data=data, result=None, input=params)
    )


def _improvised(source: Scene, params: Mapping[str, Any], target: App, data: Any) -> Any:
    record = _clicked_record(source, params)
    rows = main_list(data)
    # An exported form is plain HTML, and known only by its data.
    if target.template == "form" or (target.plain and rows and rows[0] == ("fields",)):
        return _filled_form(data, params, record)
    if target.template == "layout" and isinstance(data, dict):
        # A layout reads its own sample's keys, so a record of another shape would show as dashes.
        if record and 2 * len(record.keys() & data.keys()) >= min(len(record), len(data)):
            return data | record
        record = None
    if target.template == "detail" or rows is None:
        return record or data
    wanted = params.get("filter")
    if isinstance(wanted, dict) and not target.plain:
        # Our lists apply a filter themselves, and say that they do.
        keys = {key for row in objects_in(rows[1]) for key in row}
        applied = {key: value for key, value in wanted.items() if key.rpartition(".")[2] in keys}
        return (data if isinstance(data, dict) else {"items": data}) | {"filter": applied}
    wanted = wanted if isinstance(wanted, dict) else params
    known = {key: value for key, value in wanted.items() if any(key in row for row in objects_in(rows[1]))}
    kept = [row for row in rows[1] if contains(row, known)]
    # Somebody else's detail view may well hold a list, such as a customer's orders.
    if record and target.plain and not (known and kept):
        return record
    return with_value(data, rows[0], kept) if known else data


def _clicked_record(source: Scene, params: Mapping[str, Any]) -> dict[str, Any] | None:
    if isinstance(record := params.get("record"), dict):
        return record
    if not params:
        return None
    candidates = list(objects_in(source.data))
    if exact := next((one for one in candidates if contains(one, params)), None):
        return exact
    if (wanted := _as_text(params.get("id"))) is None:
        return None
    # A mapping may have taken the id from any field, at any depth of the row.
    rows = (main_list(source.data) or ((), []))[1]
    by_key = (one for one in candidates if wanted in (_as_text(one[key]) for key in _ID_KEYS if key in one))
    anywhere = (row for row in rows if any(wanted in map(_as_text, one.values()) for one in objects_in(row)))
    return next(by_key, None) or next(anywhere, None)


def _as_text(value: Any) -> str | None:
    """As JavaScript has it, which rounds an integer past 2^53."""
    if type(value) in (int, float):
        return f"{float(value):.17g}" if abs(value) < 1e300 else json.dumps(value)
    return value if isinstance(value, str) else None


def _filled_form(data: Any, params: Mapping[str, Any], record: dict[str, Any] | None) -> Any:
    """The form's own fields where they fit the values; else the bare values, from which it makes some."""
    values = params["values"] if isinstance(params.get("values"), dict) else {**(record or {}), **params}
    if not values:
        return data
    names = {one.get("name") for one in objects_in(data) if isinstance(one.get("name"), str)}
    fits = isinstance(data, dict) and 2 * len(names & values.keys()) >= min(len(names), len(values)) > 0
    return data | {"values": values} if fits else values
