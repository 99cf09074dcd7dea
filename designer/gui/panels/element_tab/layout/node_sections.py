"""The sections for the selected nodes: content, style, size and actions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from designer.gui.controls.binding.controls import Command, Segments
from designer.gui.controls.binding.menus import Item
from designer.gui.panels.element_tab.layout.action_rows import Action, new_actions
from designer.gui.panels.element_tab.layout.condition_rows import condition_rows, expression_row
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.list_rows import repeat_rows
from designer.gui.panels.element_tab.layout.property_rows import property_rows, some_rows
from designer.layout.catalogue import Component, Property, common_keys, look_properties, properties_of
from designer.layout.edits.properties import set_property
from designer.layout.edits.tree import Edited, component_of, node_at, slot_of
from designer.layout.edits.wrap import wrap
from designer.layout.menus.scopes import scope_around

WIDTHS = {"": "All widths", "narrow": "Narrow", "wide": "Wide"}
_MEANINGS = {"narrow": "Changes here hold below 400 px.", "wide": "Changes here hold from 600 px."}
_BOX = ("gap", "padding", "align", "justify", "fill", "border", "radius", "shadow")
_WORDS = ("size", "weight", "color", "lines")
_LOOKS_BY_TYPE = {"text": _WORDS, "markdown": _WORDS, "icon": ("size", "color"), "image": ("radius",)}
_FOR_CHILDREN = ("gap", "align", "justify")
_STYLES = ("style", "tone", "primary")
_SIZES = ("width", "height")


def shared_properties(components: list[Component]) -> dict[str, Property]:
    first, *others = map(properties_of, components)
    return {name: each for name, each in first.items() if all(other.get(name) == each for other in others)}


def _is_look(name: str, declared: Property) -> bool:
    return bool(declared.css) or name in _STYLES


def content_rows(form: Form, node: Entry, declared: Mapping[str, Property], *, alone: bool) -> None:
    document = form.workspace.layout.document
    slot = slot_of(document, form.address)
    parent = component_of(node_at(document, slot.parent) or {}) if slot else None
    own = {
        name: each for name, each in declared.items() if not _is_look(name, each) and each.type != "actions"
    }
    if alone and parent and parent.labels_children:
        own = {"label": Property("text", "Tab", translate=True)} | own
    some_rows(form, node, own, "more content")
    if alone and slot:
        repeat_rows(form, node, scope_around(document, form.address))
    if slot:
        condition_rows(form, node.at("when", "Show"), "Always", "Only when")


def _at_width(node: Entry, width: str, name: str, declared: Property) -> Entry:
    if not width:
        return node.at(name, declared.label)
    return replace(node.at(width).at(name, declared.label), inherited=node.value.get(name), at_width=True)


def _usual_looks(component: Component) -> tuple[str, ...]:
    if component.children:
        return _BOX
    if component.type in _LOOKS_BY_TYPE:
        return _LOOKS_BY_TYPE[component.type]
    has_words = any(each.translate and each.required for each in component.properties.values())
    return ("size", "weight", "color") if has_words else ()


def style_rows(
    form: Form,
    node: Entry,
    component: Component,
    declared: Mapping[str, Property],
    width: str,
    set_width: Callable[[str], None],
    contrast_row: Callable[[], None],
) -> None:
    here: dict[str, Any] = found if isinstance(found := node.value.get(width), dict) else {}
    form.section("Style")
    titles = {each: title + " •" * bool(each and node.value.get(each)) for each, title in WIDTHS.items()}
    segments = form.add("widths", "", Segments)
    segments.setAccessibleName("Widths")
    segments.present(titles, width, set_width)
    if width:
        form.note("widths.meaning", _MEANINGS[width])
    looks = {name: each for name, each in declared.items() if _is_look(name, each) and name not in _SIZES}
    own = [name for name in looks if name in component.properties]
    usual = _usual_looks(component)
    first = [
        *(name for name in own if name in _STYLES),
        *usual,
        *(name for name in own if looks[name].type == "choice"),
    ]
    is_open = form.switches.get("more style")
    first += [name for name in looks if (name in node.value or name in here) and not is_open]
    shown = [name for name in dict.fromkeys([*first, *["hidden"] * bool(width)]) if name in looks]
    rest = [name for name in looks if name not in shown and (width or name != "hidden" or name in node.value)]
    rest = [
        name
        for name in rest
        if component.children or name in own or name not in _FOR_CHILDREN or name in node.value
    ]
    for name in shown:
        property_rows(form, _at_width(node, width, name, looks[name]), looks[name])
        if name == "color":
            contrast_row()
    if "color" not in shown:
        contrast_row()
    if width:
        _other_rows_at_width(form, node, declared, width, here)
    if rest and form.fold("more style", "More style"):
        for name in rest:
            property_rows(form, _at_width(node, width, name, looks[name]), looks[name])
    form.section("Size")
    for name in _SIZES:
        if name in declared and (declared[name].css or name in look_properties()):
            property_rows(form, _at_width(node, width, name, declared[name]), declared[name])


def _other_rows_at_width(
    form: Form, node: Entry, declared: Mapping[str, Property], width: str, here: Mapping[str, Any]
) -> None:
    """Content can differ too, as a shorter label does."""
    simple = ("text", "number", "boolean", "choice", "icon", "picture")
    others = {
        name: each for name, each in declared.items() if not _is_look(name, each) and each.type in simple
    }
    shown = [name for name in others if name in here or form.switches.get(f"{width}.{name}")]
    for name in shown:
        property_rows(form, _at_width(node, width, name, others[name]), others[name])

    def items() -> Iterator[Item]:
        for name in others:
            if name not in shown:
                yield Item(others[name].label, partial(form.switch, f"{width}.{name}"))

    if len(shown) < len(others):
        form.add("widths.add", "", Command).present_menu("+ Other content at this width", items)


def event_rows(form: Form, node: Entry, component: Component) -> None:
    for name in component.events:
        form.section(component.properties[name].label)
        property_rows(form, node.at(name, "Actions"), component.properties[name])
    if not component.events and component.group == "Content":
        form.section("When clicked")
        add = partial(_make_clickable, form, node)
        form.add("on_click.add", "", Command).present_menu(
            "+ Add an action", partial(new_actions, form, node.data, add)
        )


def _make_clickable(form: Form, node: Entry, action: Action) -> None:
    """It is put in a stack that takes the click, and that repeats and hides in its place."""
    address = form.address
    moved = {key: node.value[key] for key in ("repeat", "when") if key in node.value}

    def change(text: str) -> Edited:
        for key in moved:
            text = set_property(text, [address], key, None).text
        return wrap(text, [address], {"type": "stack", **moved, "on_click": [action]})

    form.apply("Add an action", change)
    form.focus(f"on_click.0.{next(iter(action))}")


def handle_rows(form: Form, node: Entry) -> None:
    form.note("section end", "", "section")
    form.by_key["section end"].control.setFixedHeight(9)
    if form.fold("handles", "Name and id"):
        for name in ("name", "id"):
            property_rows(form, node.at(name, common_keys()[name].label), common_keys()[name])
        if isinstance(node.value.get("repeat"), dict):
            declared = common_keys()["repeat"].properties["key"]
            expression_row(form, replace(node.at("repeat").at("key", "Item's key"), tip=declared.help))
