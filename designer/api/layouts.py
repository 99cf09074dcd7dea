"""Reads and edits an app's layout."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from designer.api.arguments import PathLike
from designer.base.errors import DesignerError

if TYPE_CHECKING:
    from designer.project.model import Project


def components() -> str:
    """The reference of every component, action and filter, as Markdown."""
    from designer.layout.reference import reference_page

    return reference_page()


def read_layout(project: PathLike, app: str) -> str:
    """The text of the app's layout.json."""
    return _opened(project, app)[2]


def edit_layout(project: PathLike, app: str, edits: Sequence[Mapping[str, Any]]) -> str:
    """Makes the edits in order, and returns the new text. If the result has a mistake, nothing is written."""
    from designer.layout.document import compile_layout
    from designer.project.edits import write_files

    loaded, file, text = _opened(project, app)
    for number, edit in enumerate(edits, 1):
        try:
            text = _edited(text, edit)
        except DesignerError as error:
            raise DesignerError(f"edit {number}: {error.problem.cause}") from error
    compile_layout(text, file, loaded.root)
    write_files({file: text}, loaded.root)
    return text


def _opened(project: PathLike, name: str) -> tuple["Project", Path, str]:
    from designer.base.files import read_text
    from designer.project.load import load_designed_project
    from designer.project.templates import LAYOUT_TEMPLATE

    loaded = load_designed_project(Path(project))
    app = loaded.app(name)
    if app.template != LAYOUT_TEMPLATE:
        raise DesignerError(f"{name} is drawn by the {app.template} template. Detach it to get a layout")
    return loaded, app.layout_file, read_text(app.layout_file, loaded.root)


def _edited(text: str, edit: Mapping[str, Any]) -> str:
    from designer.base.parsing import parse_json, pretty_json
    from designer.layout.edits.insert import insert
    from designer.layout.edits.move import move
    from designer.layout.edits.properties import set_property
    from designer.layout.edits.remove import remove
    from designer.layout.edits.tree import Slot, holds_children, node_at

    if isinstance(whole := edit.get("layout"), dict):
        return pretty_json(whole)
    document = parse_json(text)

    def node(address: str) -> dict[str, Any]:
        if (found := node_at(document, address)) is None:
            raise DesignerError(f"there is no node at {address!r}. An address looks like root.children.0")
        return found

    def slot(parent: str) -> Slot:
        if not holds_children(node(parent)):
            raise DesignerError(f"{parent} cannot hold other nodes")
        count = len(node(parent).get("children", ()))
        if type(index := edit.get("index", count)) is not int or not 0 <= index <= count:
            raise DesignerError(f"the index must be from 0 to {count}")
        return Slot(parent, index)

    match edit:
        case {"insert": dict() as new, "into": str() as parent}:
            return insert(text, slot(parent), [new]).text
        case {"move": str() as address, "into": str() as parent} if node(address):
            return move(text, [address], slot(parent)).text
        case {"remove": str() as address} if node(address):
            return remove(text, [address]).text
        case {"set": str() as key, "on": str() as address, "to": value} if node(address):
            return set_property(text, [address], key, value).text
    raise DesignerError("an edit has insert and into; move and into; remove; set, on and to; or layout")
