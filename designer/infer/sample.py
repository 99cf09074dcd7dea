"""Whatever the designer has, as data: a response, a tool result, a model's reply, a table or a schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import pretty_json
from designer.infer.examples import example_of, is_json_schema
from designer.infer.forms import is_input_schema
from designer.infer.paths import is_blank
from designer.infer.precision import precision_notes
from designer.project.fixtures import DEFAULT_FIXTURE, Fixture, FixtureFile, load_fixture, parse_fixture

PASTED = Path("Pasted data")


@dataclass(frozen=True)
class Sample:
    data: Any
    # The default fixture's text.
    text: str
    # The currency or percent sign that a table's column carried.
    units: Mapping[str, str] = field(default_factory=dict)
    # The schema that the data was made up from.
    schema: Mapping[str, Any] | None = None
    wants_form: bool = False
    tool: str | None = None
    # What the designer should be told of how the file was read.
    notes: tuple[str, ...] = ()
    # The file that it was read from, beside which its photos may lie.
    file: Path | None = None


def read_sample(path: Path) -> Sample:
    return replace(sample_of(load_fixture(FixtureFile(DEFAULT_FIXTURE, path))), file=path)


def parse_sample(text: str, path: Path = PASTED) -> Sample:
    return sample_of(parse_fixture(DEFAULT_FIXTURE, path, text))


def sample_of(fixture: Fixture) -> Sample:
    data = fixture.data
    if fixture.is_error:
        raise DesignerError("this tool result is an error, so it shows nothing of the data", fixture.path)
    if not isinstance(data, dict | list) or is_blank(data):
        found = "only text" if fixture.result and data is None else "no object or list with something in it"
        raise DesignerError(f"there is no data to make an app from: this holds {found}", fixture.path)
    if isinstance(data, dict) and is_json_schema(data):
        return sample_from_schema(data)
    if (
        isinstance(data, dict)
        and isinstance(data.get("name"), str)
        and is_json_schema(data.get("inputSchema"))
    ):
        returns = is_json_schema(data.get("outputSchema"))
        schema = data["outputSchema" if returns else "inputSchema"]
        return sample_from_schema(schema, is_input=not returns, tool=data["name"])
    is_json = fixture.text.lstrip().startswith("{") or not (fixture.result or "APP_DATA:" in fixture.text)
    notes = (*fixture.notes, *precision_notes(data))
    return Sample(data, fixture.text if is_json else pretty_json(data), fixture.units, notes=notes)


def sample_from_schema(
    schema: Mapping[str, Any], *, is_input: bool | None = None, tool: str | None = None
) -> Sample:
    """`is_input` says that it describes a tool's arguments; by default its shape tells."""
    data = example_of(schema)
    if not isinstance(data, dict | list) or is_blank(data):
        raise DesignerError("this schema names no properties, so there is nothing to show or ask for")
    wants_form = is_input_schema(schema) if is_input is None else is_input
    return Sample(data, pretty_json(data), {}, schema, wants_form, tool)
