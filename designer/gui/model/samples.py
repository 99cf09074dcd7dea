"""The sample data that is on show."""

from designer.gui.model.workspace import Workspace
from designer.layout.menus.fields import Samples
from designer.layout.values import is_bound


def samples_of(workspace: Workspace) -> Samples:
    content, document = workspace.content, workspace.layout.document
    fixture, layout = content.shown_fixture, content.built.layout if content.built else None
    given = document.get("state") if isinstance(document, dict) else None
    first = (
        {name: None if is_bound(value) else value for name, value in given.items()}
        if isinstance(given, dict)
        else {}
    )
    # Inputs and actions bring names of their own.
    state = first | {
        name: None for name in (layout.program.get("state", ()) if layout else ()) if name not in first
    }
    return Samples(fixture.data if fixture else None, fixture.input if fixture else {}, state)
