"""The sample data that is on show, and what the layout's state will hold."""

from typing import Any

from designer.gui.model.content import Content
from designer.gui.model.workspace import Workspace
from designer.layout.expressions import ROOTS, Scope
from designer.layout.menus.fields import Samples
from designer.layout.menus.source import bare
from designer.layout.values import is_bound


def samples_of(workspace: Workspace) -> Samples:
    content, document = workspace.content, workspace.layout.document
    fixture, layout = content.shown_fixture, content.built.layout if content.built else None
    data, arguments = (fixture.data, fixture.input) if fixture else (None, {})
    stateless = Samples(data, arguments, {})
    given = document.get("state") if isinstance(document, dict) else None
    state = (
        {name: _sample(stateless, ROOTS, first) for name, first in given.items()}
        if isinstance(given, dict)
        else {}
    )
    # Inputs and actions bring names of their own.
    state |= {name: None for name in (layout.program.get("state", ()) if layout else ()) if name not in state}
    later = _assigned(content, stateless)
    return Samples(
        data,
        arguments,
        {name: later.get(name, first) if first in (None, []) else first for name, first in state.items()},
    )


def _sample(samples: Samples, scope: Scope, value: Any) -> Any:
    if not is_bound(value):
        return value
    return field.sample if (field := samples.find(scope, bare(value))) else None


def _assigned(content: Content, samples: Samples) -> dict[str, Any]:
    """What actions put into state, so that the fields of a picked row or of a tool's result can be offered."""
    layout, fixture = content.built.layout if content.built else None, content.shown_fixture
    replies = (*(fixture.replies if fixture else ()), *content.replies)
    found: dict[str, Any] = {}
    for name, action, place in layout.actions if layout else ():
        scope = layout.scopes.get(place.address, ROOTS) if layout else ROOTS
        if name == "set":
            target, value = action["set"], _sample(samples, scope, action["to"])
        elif name in ("append", "toggle") and "value" in action:
            target, value = action[name], [_sample(samples, scope, action["value"])]
        elif name == "tool" and action.get("into"):
            target, value = (
                action["into"],
                next((each.data for each in replies if each.tool == action["tool"]), None),
            )
        else:
            continue
        if value is not None:
            found.setdefault(target.removeprefix("state."), value)
    return found
