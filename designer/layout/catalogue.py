"""The components, filters and actions that a layout can use, read from their declarations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.files import read_text
from designer.base.parsing import parse_toml

COMPONENTS = bundled.TEMPLATES / "components"
_DECLARATIONS = bundled.TEMPLATES / "layout"
_MANIFEST = "component.toml"
GROUPS = ("Layout", "Content", "Data", "Disclosure", "Input", "Reuse")


@dataclass(frozen=True)
class Property:
    """docs/internals/layouts.md explains each field and each type."""

    type: str
    label: str
    help: str = ""
    default: Any = None
    choices: tuple[str, ...] = ()
    required: bool = False
    translate: bool = False
    min: float | None = None
    max: float | None = None
    # Names that its expressions may use, each with the list property that it is an item of, or "".
    scope: Mapping[str, str] = field(default_factory=dict)
    # Of an object, or of each of a list's items.
    properties: Mapping[str, "Property"] = field(default_factory=dict)
    # A look property's rules: for each choice, and under "number" for a number.
    css: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Component:
    type: str
    title: str
    group: str
    icon: str
    description: str
    properties: Mapping[str, Property]
    # The node that Insert adds.
    start: Mapping[str, Any]
    children: bool = False
    # Whether each child takes a `label`, as a tab does.
    labels_children: bool = False
    # The height of the bar that stands for it while loading; 0 for nothing. With None it draws itself.
    skeleton: int | None = None
    # It needs no dates, compact figures or `data-key`, so their code can be left out.
    basic: bool = False

    @property
    def folder(self) -> Path:
        return COMPONENTS / self.type

    @property
    def events(self) -> list[str]:
        return [name for name, each in self.properties.items() if each.type == "actions"]


@dataclass(frozen=True)
class Filter:
    title: str
    help: str
    # In the order in which they may be given without their names.
    keywords: tuple[str, ...] = ()
    required: int = 0
    # What its value must be: any, number, date or list.
    takes: str = "any"
    # How its result relates to its value: same, item, groups, or "" for something new.
    gives: str = ""
    # Whether it is one of the formats, which turn a value into text for people.
    format: bool = False


def _property(values: Mapping[str, Any]) -> Property:
    own = dict(values)
    rule, named = own.pop("rule", "{}"), own.pop("values", {})
    css = {choice: rule.replace("{}", value) for choice, value in named.items()}
    own["choices"] = tuple(own.get("choices") or (choice for choice in css if choice != "number"))
    own["properties"] = _properties(own.get("properties", {}))
    return Property(**own, css=css)


def _properties(table: Mapping[str, Any]) -> dict[str, Property]:
    return {name: _property(values) for name, values in table.items()}


def component_types() -> list[str]:
    return sorted(path.parent.name for path in COMPONENTS.glob(f"*/{_MANIFEST}"))


def load_component(type_: str) -> Component:
    return _component(type_, read_text(COMPONENTS / type_ / _MANIFEST))


@lru_cache(maxsize=128)
def _component(type_: str, text: str) -> Component:
    values = parse_toml(text, COMPONENTS / type_ / _MANIFEST)
    values["properties"] = _properties(values.get("properties", {}))
    values["start"] = {"type": type_, **values.get("start", {})}
    return Component(type=type_, **values)


def components() -> list[Component]:
    """In the order of the Insert palette."""
    return sorted(map(load_component, component_types()), key=lambda each: GROUPS.index(each.group))


def _declared(name: str) -> dict[str, Any]:
    return parse_toml(read_text(file := _DECLARATIONS / f"{name}.toml"), file)


@lru_cache(maxsize=1)
def common_keys() -> dict[str, Property]:
    return _properties(_declared("node")["keys"])


@lru_cache(maxsize=1)
def look_properties() -> dict[str, Property]:
    return _properties(_declared("node")["look"])


@lru_cache(maxsize=1)
def actions() -> dict[str, dict[str, Property]]:
    """Each action's keys. The first has the action's own name."""
    return {name: _properties(keys) for name, keys in _declared("actions").items()}


@lru_cache(maxsize=1)
def filters() -> dict[str, Filter]:
    return {
        name: Filter(**values | {"keywords": tuple(values.get("keywords", ()))})
        for name, values in _declared("filters").items()
    }


@lru_cache(maxsize=1)
def icons() -> dict[str, str]:
    """Each icon's path, on a 16 px grid."""
    return _declared("icons")


def properties_of(component: Component) -> dict[str, Property]:
    """Its own, then the look properties that it does not declare in a way of its own."""
    own = dict(component.properties)
    return own | {name: each for name, each in look_properties().items() if name not in own}


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The cause for a name that does not exist, with the nearest that does."""
    names = list(known)
    near = get_close_matches(str(name)[:80], names, n=1, cutoff=0.5)
    hint = f"Did you mean {near[0]}?" if near else f"Choose from: {', '.join(names)}" if names else ""
    return f"there is no {what} {str(name)[:80]!r}. {hint}".strip()
