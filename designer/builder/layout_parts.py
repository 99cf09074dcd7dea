"""What a layout adds to its app's page: its own JSON, and the code of the components that it uses."""

from pathlib import Path

from designer.base import bundled
from designer.layout.catalogue import COMPONENTS, load_component
from designer.layout.model import Layout

_RUNTIME = bundled.TEMPLATES / "shared/js/layout"


def layout_modules(layout: Layout) -> list[Path]:
    """These register themselves, and so run before the template's own script."""
    kinds = {feature.partition(".")[0] for feature in layout.features}
    optional = {"filter": "filters.js", "action": "actions.js", "op": "operators.js"}
    shared = [_RUNTIME / file for kind, file in optional.items() if kind in kinds]
    return [*shared, *(COMPONENTS / name / "component.js" for name in sorted(layout.types))]


def layout_sheets(layout: Layout) -> list[Path]:
    """Containers come last, so that they can place what they hold."""
    types = sorted(layout.types, key=lambda name: (load_component(name).children, name))
    files = (COMPONENTS / name / "style.css" for name in types)
    return [file for file in files if file.exists()]


def layout_api() -> Path:
    return _RUNTIME / "app-api.js"
