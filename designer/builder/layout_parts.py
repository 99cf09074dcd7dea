"""What a layout adds to its app's page: its own JSON, and the code of the components that it uses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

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


def layout_texts(layout: Layout, in_script: str) -> str:
    """What it may write into a page. Of its JSON that is the values, but for the paths that it reads."""

    def texts(tree: Any) -> Iterator[str]:
        if isinstance(tree, str):
            yield tree
        elif isinstance(tree, dict | list):
            inner = tree.values() if isinstance(tree, dict) else tree
            is_path = isinstance(tree, list) and tree[:1] == ["var"]
            yield from (text for each in inner if not is_path for text in texts(each))

    # The script finishes this class with a node's type.
    classes = " ".join(f"ui-{name}" for name in layout.types)
    return " ".join([*texts(layout.program), classes, in_script.replace("`ui-${", "")])


def layout_api() -> Path:
    return _RUNTIME / "app-api.js"
