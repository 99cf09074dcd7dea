"""The names that a project offers to a property: tools, apps, dialogs, state, blocks and pictures."""

from collections.abc import Callable
from functools import partial
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text, visible
from designer.base.parsing import parse_json
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Edited
from designer.layout.menus.fields import key_of
from designer.project.templates import BLOCKS

_PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
# By title, what gives the name to write.
Handles = dict[str, Callable[[], str]]


def tools(form: Form) -> list[str]:
    content = form.workspace.content
    layout = content.built.layout if content.built else None
    replies = (*content.replies, *(content.fixture.replies if content.fixture else ()))
    found = [*(reply.tool for reply in replies), *(layout.targets("tool") if layout else ())]
    return list(dict.fromkeys(filter(None, (*found, *(app.tool for app in content.project.apps)))))


def apps(form: Form) -> Handles:
    content = form.workspace.content
    others = [app for app in content.project.apps if app.name != form.workspace.view.app]
    titles = [app.title for app in others]
    return {app.title if titles.count(app.title) == 1 else app.name: partial(str, app.name) for app in others}


def dialogs(form: Form) -> Handles:
    """One that has no id gets it in the same edit as the action that needs it."""
    nodes = form.workspace.layout.nodes
    taken = {node.get("id") for node in nodes.values()}
    free = next(name for n in range(1, len(taken) + 2) if (name := f"dialog{f'-{n}' * (n > 1)}") not in taken)

    def give_id(address: str) -> str:
        def change(text: str) -> Edited:
            return set_property(text, [address], "id", free)

        form.along.append(change)
        return free

    found: Handles = {}
    for address, node in nodes.items():
        if node.get("type") == "dialog":
            title = str(node.get("name") or node.get("label") or node.get("id") or "Dialog")
            handle = partial(str, node["id"]) if "id" in node else partial(give_id, address)
            found[f"{title} {len(found) + 1}" if title in found else title] = handle
    return found


def state_places(entry: Entry) -> list[str]:
    """Within a repeat, each item can have a place of its own."""
    names = [field.name for field in entry.data.samples.at(("state",)).members()]
    key = key_of(entry.data.nearest) if "loop" in entry.data.scope else None
    name = str(entry.value or "values").partition("[")[0]
    return [*names, f"{name}[{key.expression}]"] if key else names


def pictures(form: Form) -> list[str]:
    root = form.workspace.content.project.root
    files = [file for pattern in ("*", "*/*") for file in visible(root / "assets", pattern)]
    return [file.relative_to(root).as_posix() for file in files if file.suffix.lower() in _PICTURES]


def blocks(form: Form) -> Handles:
    files = visible(form.workspace.content.project.root, f"{BLOCKS}/*.json")
    return {file.stem: partial(str, file.stem) for file in files}


def block_parameters(form: Form) -> dict[str, Any]:
    root, name = form.workspace.content.project.root, form.node.get("block")
    if not isinstance(name, str) or name not in blocks(form):
        return {}
    try:
        block = parse_json(read_text(file := root / BLOCKS / f"{name}.json", root), file)
    except (DesignerError, OSError):
        return {}
    return params if isinstance(block, dict) and isinstance(params := block.get("params"), dict) else {}
