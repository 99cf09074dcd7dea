"""Reads a fixture: bare data, a whole tool result, an APP_DATA block in a reply, a table or a scenario."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import line_of_key, parse_json, pretty_json, refuse_other_formats
from designer.project.replies import Reply, parse_replies
from designer.project.results import BLOCK_START, app_data, data_of, whole_result
from designer.project.steps import Step, parse_steps
from designer.project.tables import Table, is_table, read_table
from designer.project.workbooks import is_workbook, read_workbook

DEFAULT_FIXTURE = "default"
EMPTY_FIXTURE = "empty"
SCENARIO_FORMAT = 1
_SCENARIO_PARTS = {"input", "result", "replies", "resources", "steps"}


@dataclass(frozen=True)
class FixtureFile:
    name: str
    path: Path
    # The folder that it must not lead out of; None for a file that the user named.
    within: Path | None = None


@dataclass(frozen=True)
class Fixture:
    name: str
    path: Path
    text: str
    data: Any
    # The whole tool result, where the file held one.
    result: Mapping[str, Any] | None = None
    # A scenario keeps the above under `result`, and adds what follows.
    is_scenario: bool = False
    input: Mapping[str, Any] = field(default_factory=dict)
    replies: tuple[Reply, ...] = ()
    # The contents that `resources/read` gives, each with its `uri`.
    resources: tuple[Mapping[str, Any], ...] = ()
    # For a table: the currency or percent sign of each column, and what to say of how it was read.
    units: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    # What a check does in a scenario, and expects.
    steps: tuple[Step, ...] = ()

    @cached_property
    def as_json(self) -> str:
        """Of its data."""
        return json.dumps(self.data, ensure_ascii=False, check_circular=False)

    @property
    def is_error(self) -> bool:
        return bool(self.result and self.result.get("isError"))


def load_fixture(file: FixtureFile) -> Fixture:
    if is_workbook(file.path):
        return _of_table(file.name, file.path, read_workbook(file.path, file.within))
    return parse_fixture(file.name, file.path, read_text(file.path, file.within))


@lru_cache(maxsize=16)
def parse_fixture(name: str, path: Path, text: str) -> Fixture:
    if is_table(text, path):
        return _of_table(name, path, read_table(text, path))
    try:
        value = parse_json(text, path)
    except DesignerError:
        if BLOCK_START not in text:
            refuse_other_formats(text, path)
        if BLOCK_START not in text or text.lstrip().startswith("{"):
            raise
        return Fixture(name, path, text, app_data(text, path))
    return _scenario(name, path, text, value) if _is_scenario(value) else _fixture(name, path, text, value)


def as_scenario(fixture: Fixture | None, steps: Sequence[Step]) -> str:
    """The text of a scenario that has these steps, and all else of the fixture."""
    if fixture and fixture.is_scenario:
        scenario = parse_json(fixture.text, fixture.path)
    else:
        scenario = {
            "scenario": SCENARIO_FORMAT,
            "result": (fixture.result or fixture.data) if fixture else {},
        }
    return pretty_json(scenario | {"steps": [step.as_json() for step in steps]})


def _of_table(name: str, path: Path, table: Table) -> Fixture:
    return Fixture(
        name, path, pretty_json(table.rows), table.rows, units=table.units, notes=tuple(table.notes)
    )


def _fixture(name: str, path: Path, text: str, value: Any) -> Fixture:
    if isinstance(value, str) and BLOCK_START in value:
        return Fixture(name, path, text, app_data(value, path))
    result = whole_result(value)
    return Fixture(name, path, text, value if result is None else data_of(result, path), result)


def _is_scenario(value: Any) -> bool:
    """Somebody's data may have a `scenario` of its own, but hardly beside nothing except our keys."""
    if not isinstance(value, dict) or type(value.get("scenario")) is not int:
        return False
    others = value.keys() - {"scenario", "description", "$comment"}
    return bool(others) and (
        (others <= _SCENARIO_PARTS and others != {"steps"}) or {"result", "replies"} <= others
    )


def _scenario(name: str, path: Path, text: str, value: dict[str, Any]) -> Fixture:
    def refuse(key: str, cause: str) -> DesignerError:
        return DesignerError(cause, path, line_of_key(text, key))

    if value["scenario"] != SCENARIO_FORMAT:
        cause = f"the scenario is in format {value['scenario']}, and this program reads {SCENARIO_FORMAT}"
        raise refuse("scenario", cause)
    if not isinstance(arguments := value.get("input", {}), dict):
        raise refuse("input", "a scenario's input must be an object")
    resources = value.get("resources", [])
    if not isinstance(resources, list) or not all(
        isinstance(entry, dict) and isinstance(entry.get("uri"), str) for entry in resources
    ):
        raise refuse("resources", 'resources must be a list of objects, each with a "uri"')
    return replace(
        _fixture(name, path, text, value.get("result", {})),
        is_scenario=True,
        input=arguments,
        replies=parse_replies(value.get("replies", []), path, text),
        resources=tuple(resources),
        steps=parse_steps(value.get("steps", []), path, text),
    )
