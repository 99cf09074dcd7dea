"""The shipped templates and the options that they declare."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zlib import crc32

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.project.model import LAYOUT_FILE as LAYOUT_FILE
from designer.project.settings_file import SettingsFile

LAYOUT_TEMPLATE = "layout"

BLOCKS = "blocks"
ASSETS = "assets"
LOCALES = "locales"
_MANIFEST = "template.toml"
_SHARED = "shared/options.toml"
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "text": ((str,), "text in quotes"),
    "choice": ((str,), "text in quotes"),
    "app": ((str,), "an app's name in quotes"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
    "list": ((list,), "a list"),
    "table": ((dict,), "a table"),
}


@dataclass(frozen=True)
class Option:
    type: str
    default: Any
    label: str
    help: str = ""
    choices: list[str] | None = None
    min: float | None = None
    max: float | None = None

    def objection(self, value: Any) -> str | None:
        """What a value must be instead, or None when it will do."""
        types, wording = _TYPES[self.type]
        if type(value) not in types:
            return wording
        if self.choices is not None and value not in self.choices:
            return "one of " + ", ".join(self.choices)
        if self.min is not None and value < self.min:
            return f"at least {self.min}"
        if self.max is not None and value > self.max:
            return f"at most {self.max}"
        return None


@dataclass(frozen=True)
class Template:
    name: str
    folder: Path
    title: str
    description: str
    tool: str
    options: Mapping[str, Option]
    # The keys of [mapping] that it reads, with their labels. "fields" stands for [[mapping.fields]].
    slots: Mapping[str, str] = field(default_factory=dict)
    # A page of its own, which speaks no host protocol and shares no options.
    standalone: bool = False
    # What is true of every app that is made from it, for the tool's description.
    shows: str = ""


def default_tool_name(app_name: str) -> str:
    return "show-" + (re.sub(r"[^a-z0-9]+", "-", app_name.lower()).strip("-") or "app")


def new_tool_name(app_name: str) -> str:
    """A tool's name is ASCII, so a checksum keeps apps that are named in other letters from sharing one."""
    name = default_tool_name(app_name)
    return name if app_name.isascii() else f"{name}-{crc32(app_name.encode()):08x}"


def template_names() -> list[str]:
    """Those with a design of their own, which a layout has not."""
    return sorted({path.parent.name for path in bundled.TEMPLATES.glob(f"*/{_MANIFEST}")} - {LAYOUT_TEMPLATE})


def load_template(name: str) -> Template:
    if name not in (names := [*template_names(), LAYOUT_TEMPLATE]):
        cause = f"there is no template named {name!r}" if name else "no template is named"
        raise DesignerError(f"{cause}. The templates are: {', '.join(names)}")
    folder = bundled.TEMPLATES / name
    manifest = SettingsFile(folder / _MANIFEST, bundled.TEMPLATES)
    standalone = manifest.values.get("standalone") is True
    shared = {} if standalone else SettingsFile(bundled.TEMPLATES / _SHARED, bundled.TEMPLATES).values
    common: dict[str, Any] = shared.get("options", {})
    own: dict[str, Any] = manifest.get("options", {})
    options = {}
    for key in common | own:
        try:
            options[key] = Option(**common.get(key, {}) | own.get(key, {}))
        except TypeError:
            raise manifest.error(
                key, f"option {key} needs a type, a default and a label, and no unknown key"
            ) from None
        if options[key].type not in _TYPES:
            raise manifest.error(key, f"the type of option {key} must be one of {', '.join(_TYPES)}")
    return Template(
        name=name,
        folder=folder,
        title=manifest.get("title", name),
        description=manifest.get("description", ""),
        tool=manifest.get("tool", default_tool_name(name)),
        options=options,
        slots=shared.get("slots", {}) | manifest.get("slots", {}),
        standalone=standalone,
        shows=manifest.get("shows", manifest.get("description", "")),
    )
