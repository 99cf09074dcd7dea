"""The lines of a fixture on which its data breaks the schema."""

from contextlib import suppress
from functools import reduce
from operator import getitem

from designer.base.errors import DesignerError
from designer.base.json_edit import locate
from designer.base.parsing import parse_json
from designer.project.fixtures import Fixture
from designer.project.model import App, Project
from designer.project.results import BLOCK_START
from designer.project.schema import load_schema, violations

_MAX_MARKS = 30
# Where the data lies in a bare file, a tool result, and a scenario or a JSON-RPC reply.
_PLACES = ((), ("structuredContent",), ("result",), ("result", "structuredContent"))


def schema_marks(project: Project, app: App, fixture: Fixture) -> dict[int, str]:
    """Data that is not spelt out in the file, as in a text block, is marked on the first line."""
    schema = load_schema(project, app)
    faults = violations(schema, fixture.data)[:_MAX_MARKS] if schema and not fixture.is_error else []
    spelt = _data_text(fixture) if faults else None
    marks: dict[int, str] = {}
    for fault in faults:
        offset = spelt[0] + locate(spelt[1], fault.keys)[-1].lead if spelt else 0
        marks.setdefault(fixture.text.count("\n", 0, offset) + 1, f"{fault.path}: {fault.message}")
    return marks


def _data_text(fixture: Fixture) -> tuple[int, str] | None:
    """The offset at which the data starts, and the text from there."""
    text = fixture.text
    try:
        whole = parse_json(text)
    except DesignerError:
        start = text.rfind(BLOCK_START) + len(BLOCK_START)
        return (start, text[start:]) if BLOCK_START in text else None
    for keys in _PLACES:
        with suppress(LookupError, TypeError):
            if reduce(getitem, keys, whole) == fixture.data:
                start = locate(text, keys)[-1].start
                return start, text[start:]
    return None
