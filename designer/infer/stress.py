"""Seeded fixtures that try an app's layout: its own data, pushed to extremes that its schema allows."""

import random
import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.limits import MAX_FILE_BYTES
from designer.base.outputs import is_pretty_json, remembered_owner
from designer.base.parsing import pretty_json
from designer.infer import words
from designer.infer.examples import example_of
from designer.infer.formats import is_epoch, is_iso_date, is_link, to_number
from designer.infer.paths import is_blank
from designer.infer.recognise import is_picture_address
from designer.layout.contract import load_contract
from designer.project.app_files import fixture_files, fixture_folder
from designer.project.fixtures import load_fixture
from designer.project.model import App, Project
from designer.project.schema import Schema, violations

PREFIX = "stress-"
MANY_ROWS = 1000
_KEPT_ROWS = 25
# Keys with every index left out, so that one place stands for a whole column.
Place = tuple[str, ...]
Mutation = Callable[[Any, Place, random.Random], Any]
_GONE = object()
# What these hold tells the app how to draw, and is no text of the data.
_INSTRUCTION = re.compile(r"\b(format|currency|currency code|time ?zone|locale|input type)$")
_TEXTS = {
    "arabic": [
        "مرحباً بكم في لوحة المتابعة",
        "فاتورة رقم ١٢٣ قيد المراجعة",
        "شركة النخيل للتجارة (Dubai) 2026",
    ],
    "chinese": ["季度销售报告", "客户合同续签已经完成并等待财务部门最终确认", "上海青松科技有限公司"],
    "emoji": ["🚀 Launch ✅", "👩‍👩‍👧‍👦👨🏽‍💻🏳️‍🌈", "🇧🇷🇯🇵 🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉"],
    "markup": [
        "<b>Bold</b> & <i>not italic</i>",
        "</script><!-- comment",
        '<img src="x" alt="picture">',
        "{{ x }} ${y} $& {% z %}",
        "\"double\" 'single' back\\slash &amp; &lt;",
    ],
}
_LONG_WORDS = ["Unbroken", "International", "Reconciliation", "Subscription", "Headquarters", "Quarterly"]
stress_owner = remembered_owner(lambda _, content: is_pretty_json(content))


def stress_files(project: Project, app: App, seed: int = 0) -> dict[Path, str]:
    """`stress-*.json` among the app's fixtures. The same data and seed give the same files."""
    schema = load_contract(project, app)
    saved = (load_fixture(file) for file in fixture_files(project, app) if not file.name.startswith(PREFIX))
    data = next((one.data for one in saved if not one.is_error and not is_blank(one.data)), None)
    if data is None and schema and isinstance(schema.document, dict):
        data = example_of(schema.document, seed)
    if not isinstance(data, dict | list) or not data:
        raise DesignerError(f"{app.name} has no fixture with data and no schema to start from", app.path)
    folder = fixture_folder(project, app)
    return {
        folder / f"{name}.json": pretty_json(made) for name, made in stress_data(data, schema, seed).items()
    }


def stress_data(data: Any, schema: Schema | None = None, seed: int = 0) -> dict[str, Any]:
    """By fixture name. A kind that would change nothing, as numbers do in data without any, is left out."""
    short = _resized(data, lambda rows, _: rows[:_KEPT_ROWS])
    short = data if _new_faults(short, data, schema) else short
    keys = {place[-1] for place, _ in _values(short, ()) if place}
    changes: dict[str, Mutation] = {
        "long-text": _texts(_long_text, keys),
        "zero-and-negative": _odd_numbers(),
    }
    changes |= {kind: _texts(_one_of(texts), keys) for kind, texts in _TEXTS.items()}
    changes |= {"missing-fields": _sometimes(_GONE), "null-fields": _sometimes(None)}
    made = {kind: _within_schema(short, change, schema, f"{seed} {kind}") for kind, change in changes.items()}

    singles = (
        _resized(data, lambda rows, _: rows[:1]),
        _resized(data, lambda rows, depth: rows if depth else rows[:1]),
    )
    crowds = (_crowded(data, count, random.Random(seed)) for count in (MANY_ROWS, 100, 50, 20))
    # A larger file could be neither read nor replaced.
    crowds = (crowd for crowd in crowds if len(pretty_json(crowd).encode()) <= MAX_FILE_BYTES)
    for kind, attempts in (("one-row", singles), ("many-rows", crowds)):
        made[kind] = next((one for one in attempts if not _new_faults(one, data, schema)), data)
    return {PREFIX + kind: one for kind, one in sorted(made.items()) if one not in (data, short)}


def _values(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _values(member, (*place, key))
    elif isinstance(value, list):
        for item in value:
            yield from _values(item, place)


def _new_faults(made: Any, data: Any, schema: Schema | None) -> set[Place]:
    def faults(value: Any) -> set[Place]:
        found = violations(schema, value) if schema else []
        return {(*(key for key in one.keys if isinstance(key, str)), *one.missing[:1]) for one in found}

    return (found := faults(made)) and found - faults(data)


def _within_schema(data: Any, change: Mutation, schema: Schema | None, seed: str) -> Any:
    """Changes everything, then again without the places that the schema objected to."""
    spared: set[Place] = set()
    while True:
        made = _changed(data, (), change, spared, random.Random(seed))
        faults = _new_faults(made, data, schema)
        if not faults:
            return made
        # A fault that stays comes from a neighbour, so the whole object round it is spared.
        wider = {place[:-1] if place in spared else place for place in faults}
        if wider <= spared:
            return data
        spared |= wider


def _changed(value: Any, place: Place, change: Mutation, spared: set[Place], chance: random.Random) -> Any:
    if isinstance(value, list):
        items = (_changed(item, place, change, spared, chance) for item in value)
        return [None if item is _GONE else item for item in items]
    if isinstance(value, dict):
        members = {key: _changed(one, (*place, key), change, spared, chance) for key, one in value.items()}
        return {key: member for key, member in members.items() if member is not _GONE}
    is_spared = any(place[:length] in spared for length in range(len(place) + 1))
    return value if is_spared or value is None else change(value, place, chance)


def _said(place: Place) -> str:
    return words.key_words(place[-1]) if place else ""


def _is_identifier(place: Place) -> bool:
    return bool(re.search(r"\b(id|uuid)$", _said(place)))


def _texts(rewrite: Callable[[str, random.Random], str], keys: set[str]) -> Mutation:
    def change(value: Any, place: Place, chance: random.Random) -> Any:
        if not isinstance(value, str) or is_iso_date(value) or to_number(value) is not None:
            return value
        is_field = place[-2:] in (("fields", "type"), ("fields", "name")) or value in keys
        is_kept = (
            is_field
            or is_picture_address(value)
            or _is_identifier(place)
            or _INSTRUCTION.search(_said(place))
        )
        return value if is_kept else rewrite(value, chance)

    return change


def _one_of(texts: list[str]) -> Callable[[str, random.Random], str]:
    """A value always becomes the same text, so that rows that were grouped by it still are."""
    chosen: dict[str, str] = {}
    order = list(texts)

    def rewrite(value: str, chance: random.Random) -> str:
        if value not in chosen:
            if not chosen:
                chance.shuffle(order)
            rounds, at = divmod(len(chosen), len(order))
            chosen[value] = order[at] + (f" {rounds + 1}" if rounds else "")
        return value if is_link(value) else chosen[value]

    return rewrite


def _long_text(value: str, chance: random.Random) -> str:
    run = "".join(chance.choices(_LONG_WORDS, k=chance.randint(8, 14)))
    if is_link(value):
        return f"{value.rstrip('/')}/{run}"
    return run.lower() + value if re.fullmatch(r"\S+@\S+", value) else f"{value} {run}"


def _turns() -> Callable[[Place, random.Random], int]:
    """Counts down each column, and on from one column to the next, so that every case is sure to occur."""
    turns: dict[Place | None, int] = {}

    def turn(place: Place, chance: random.Random) -> int:
        start = turns.setdefault(None, chance.randrange(12))
        turns[place] = turns.get(place, start + len(turns)) + 1
        return turns[place]

    return turn


def _odd_numbers() -> Mutation:
    turn = _turns()

    def change(value: Any, place: Place, chance: random.Random) -> Any:
        number = to_number(value)
        if number is None or _is_identifier(place) or is_epoch(value):
            return value
        negative = -abs(value if isinstance(value, int) else number) or -1
        odd = (0, negative, 0, -987654321)[turn(place, chance) % 4]
        return str(odd) if isinstance(value, str) else odd

    return change


def _sometimes(blank: Any) -> Mutation:
    turn = _turns()
    return lambda value, place, chance: blank if turn(place, chance) % 2 or chance.random() < 0.15 else value


def _is_rows(value: Any, key: str) -> bool:
    """Headings and the cells of a row are lists too, but their length is the table's shape."""
    rows = isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)
    return rows and not words.ASIDE.search(words.key_words(key))


def _resized(value: Any, resize: Callable[[list[Any], int], list[Any]], key: str = "", depth: int = 0) -> Any:
    if isinstance(value, dict):
        return {name: _resized(member, resize, name, depth) for name, member in value.items()}
    if not _is_rows(value, key):
        return value
    return [_resized(row, resize, "", depth + 1) for row in resize(value, depth)]


def _crowded(data: Any, count: int, chance: random.Random) -> Any:
    def grow(rows: list[Any], depth: int) -> list[Any]:
        # A few stages with their deals stay a few stages, and share the deals.
        nested = [row for row in rows if isinstance(row, dict) and _holds_items(row)]
        if depth == 0 and nested and len(rows) <= 12:
            groups.append(len(rows))
            return rows
        wanted = count if depth == 0 else count // groups[-1] if depth == 1 and groups else 0
        copies = (
            _changed(rows[at % len(rows)], (), _variation(at), set(), chance)
            for at in range(len(rows), wanted)
        )
        return [*rows, *copies]

    groups: list[int] = []
    return _resized(data, grow)


def _holds_items(row: dict[str, Any]) -> bool:
    return len(row) <= 4 and any(_is_rows(row.get(key), key) for key in ("items", "deals", "cards"))


def _variation(number: int) -> Mutation:
    def change(value: Any, place: Place, chance: random.Random) -> Any:
        said = _said(place)
        if _is_identifier(place) or said == "number":
            return value + number * 1000 if type(value) is int else f"{value}-{number}"
        if is_iso_date(value):
            return _days_before(value, number % 365)
        if is_epoch(value) and type(value) is int:
            return value - number % 365 * 86400 * (1000 if value > 1e11 else 1)
        if type(value) in (int, float) and to_number(value) and not words.CODE.search(said):
            scaled = value * chance.uniform(0.5, 1)
            return round(scaled) if type(value) is int else round(scaled, 2)
        return f"{value} {number + 1}" if isinstance(value, str) and words.TITLE.match(said) else value

    return change


def _days_before(moment: str, days: int) -> str:
    try:
        return (date.fromisoformat(moment[:10]) - timedelta(days)).isoformat() + moment[10:]
    except (ValueError, OverflowError):
        return moment
