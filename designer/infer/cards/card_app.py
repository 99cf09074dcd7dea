"""The files of a new app made from an Adaptive Card."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import parse_json, pretty_json
from designer.infer.cards.actions import targets_of
from designer.infer.cards.elements import CardBody
from designer.infer.cards.expressions import Scope, known
from designer.infer.cards.reading import Conversion, Element
from designer.infer.examples import example_of
from designer.infer.new_app import picture_settings
from designer.layout.contract import schema_of
from designer.layout.document import compile_layout
from designer.project.model import Project
from designer.project.scaffold import app_files, new_app_folder
from designer.project.templates import LAYOUT_FILE, LAYOUT_TEMPLATE


def card_app_files(
    project: Project, name: str, card_file: Path, data_file: Path | None = None
) -> tuple[dict[Path, str], tuple[str, ...]]:
    """The files, and notes that say what was left out."""
    objects = list(_objects_in(parse_json(read_text(card_file), card_file)))
    # A card often comes as an attachment in a message.
    card = next((one for one in objects if one.get("type") == "AdaptiveCard"), None)
    if card is None:
        raise DesignerError('this is no Adaptive Card: nothing in it has "type": "AdaptiveCard"', card_file)
    fixture = read_text(data_file) if data_file else ""
    data = parse_json(fixture, data_file) if data_file else None
    if isinstance(card.get("$data"), dict) and not data_file:
        data, card = card["$data"], {key: value for key, value in card.items() if key != "$data"}

    conversion = Conversion(name, toggled=_toggled([*objects, *_objects_in(data)]))
    root = known("data", [] if data is None else [data])
    body = CardBody().convert(Element(card, Scope(root, root), conversion))
    document = {"state": conversion.state} if conversion.state else {}
    document |= {"root": {"type": "card", "children": [body]}}
    file = new_app_folder(project.root, name) / LAYOUT_FILE
    try:
        layout = compile_layout(pretty_json(document), file, project.root)
    except DesignerError as error:
        raise DesignerError(f"this card cannot be made a layout: {error.problem.cause}", card_file) from error

    notes = [f"Left out {what}" for what in dict.fromkeys(conversion.left_out)]
    schema = schema_of(layout)
    is_bound = any(read.path[0] == "data" for read in layout.reads)
    if data is None and is_bound:
        data = example_of(schema)
        notes.append("The sample data is made up. Give --data for the card's own")
    # A card shows its headings and buttons even while its only list is empty.
    text = pretty_json({**document, "empty_when": "not data" if is_bound else "false"})
    if tools := list(dict.fromkeys(conversion.tools)):
        notes.append(f"Its buttons call {', '.join(tools)}, which your server must have")
    if settings := picture_settings(conversion.pictures):
        notes.append("The domains of its pictures are listed under resourceDomains in app.toml")
    fixture = fixture or pretty_json(data or {})
    files = app_files(project.root, name, LAYOUT_TEMPLATE, settings, fixtures={"default": fixture})
    return files | {file: text}, tuple(notes)


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _objects_in(item)


def _toggled(objects: list[dict[str, Any]]) -> dict[str, bool]:
    hidden = {str(one.get("id")) for one in objects if one.get("isVisible") is False}
    names = (
        str(target.get("elementId")) for one in objects for target in targets_of(one.get("targetElements"))
    )
    return {name: name in hidden for name in names}
