"""Rows for a choice, a token, an icon or a switch."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from designer.gui.controls.binding.controls import Check, Picker, Segments
from designer.gui.controls.binding.menus import LINE, Item, open_menu
from designer.gui.controls.binding.rows import Tool
from designer.gui.controls.swatches import swatch_icon
from designer.gui.panels.element_tab.layout.condition_rows import condition_rows
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.text_rows import value_row
from designer.layout.catalogue import Property, icons
from designer.layout.menus.source import braced
from designer.layout.values import is_bound

_TITLES = {
    "xs": "Extra small",
    "sm": "Small",
    "md": "Medium",
    "lg": "Large",
    "xl": "Extra large",
    "xxl": "Largest",
    "center": "Centre",
    "between": "Space between",
    "datetime-local": "Date and time",
    "tel": "Phone",
    "url": "Web address",
    "pip": "Picture in picture",
}
_FIXED, _FIRST_WIDTH = "fixed", 120


def title_of_choice(choice: Any) -> str:
    return _TITLES.get(str(choice)) or str(choice).replace("_", " ").replace("-", " ").capitalize()


def _token(form: Form, declared: Property, choice: Any) -> tuple[QIcon | None, str]:
    """The swatch or the size that a choice stands for in this theme."""
    theme, found = (
        form.workspace.content.theme,
        re.search(r"var\(--([\w-]+)", declared.css.get(str(choice), "")),
    )
    token = theme.tokens[form.workspace.view.scheme].get(found[1]) if theme and found else None
    if token and token.colour:
        return swatch_icon(token.colour), ""
    return None, token.css if token and len(token.css) < 9 else ""


def _drawing(form: Form, name: Any) -> QIcon | None:
    if not isinstance(name, str) or name not in icons():
        return None
    stroke = f'fill="none" stroke="{form.chrome.colours["text"]}" stroke-width="1.3" stroke-linecap="round"'
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(f'<svg viewBox="0 0 16 16"><path {stroke} d="{icons()[name]}"/></svg>'.encode()).render(
            painter
        )
    return QIcon(picture)


def choice_rows(form: Form, entry: Entry, declared: Property) -> None:
    if is_bound(entry.value):
        fixed = [Item(title_of_choice(each), partial(entry.save, each)) for each in declared.choices]
        value_row(form, entry, suggestions=fixed.copy)
    elif "number" in declared.css:
        _sized_rows(form, entry, declared)
    elif 1 < len(declared.choices) <= 3 and sum(len(title_of_choice(each)) for each in declared.choices) < 19:
        titles = {each: title_of_choice(each) for each in declared.choices}
        segments = form.add(entry.key, entry.caption, Segments, tip=entry.tip, differs=entry.differs)
        segments.present(titles, entry.shown or declared.default, partial(_flip, entry, declared))
    else:
        _picker_row(form, entry, declared)


def _flip(entry: Entry, declared: Property, choice: Any) -> None:
    """A second click takes the choice back."""
    entry.save(None if choice == entry.value and not declared.required else choice)


def _picker_row(form: Form, entry: Entry, declared: Property) -> None:
    def look(choice: Any) -> tuple[QIcon | None, str]:
        return (_drawing(form, choice), "") if declared.type == "icon" else _token(form, declared, choice)

    unset = "None" if declared.type == "icon" else "Automatic"

    def items() -> Iterator[Item]:
        if entry.at_width or not (declared.required or declared.default):
            title = "As at all widths" if entry.at_width else unset
            yield Item(title, partial(entry.save, None), checked=entry.value is None)
        for each in declared.choices or icons():
            icon, hint = look(each)
            yield Item(
                title_of_choice(each),
                partial(entry.save, each),
                hint=hint,
                icon=icon,
                checked=each == entry.value,
            )
        yield LINE
        yield Item(
            "From the data",
            submenu=partial(entry.data.items, lambda field: entry.save(braced(field.expression))),
        )

    shown = entry.shown or declared.default
    icon, hint = look(shown)
    title = "From the data" if is_bound(shown) else title_of_choice(shown) if shown else unset
    picker = form.add(entry.key, entry.caption, Picker, tip=entry.tip, differs=entry.differs)
    picker.present(f"{title} · {hint}" if hint else title, items, quiet=entry.value is None, icon=icon)


def _sized_rows(form: Form, entry: Entry, declared: Property) -> None:
    current = _FIXED if type(entry.shown) in (int, float) else entry.shown

    def choose(choice: str) -> None:
        if choice == current and entry.value is not None:
            entry.save(None)
        else:
            entry.save(_FIRST_WIDTH if choice == _FIXED else choice)

    titles = {each: title_of_choice(each) for each in (*declared.choices, _FIXED)}
    form.add(entry.key, entry.caption, Segments, tip=entry.tip, differs=entry.differs).present(
        titles, current, choose
    )
    if current == _FIXED:
        value_row(form, entry.part("pixels", "Pixels", entry.shown, entry.save))


def switch_rows(form: Form, entry: Entry, declared: Property) -> None:
    """On, off, or a condition."""
    otherwise = bool(declared.default if entry.inherited is None else entry.inherited)

    def set_condition(condition: str | None) -> None:
        entry.save(braced(condition) if condition else None)

    if is_bound(entry.value):
        bound = replace(entry, write=lambda _caption, _path, condition: set_condition(condition))
        condition_rows(form, bound, "Never", "When", [Item("Always", partial(entry.save, True))])
        return
    fields = partial(entry.data.items, lambda field: set_condition(field.expression), whole=True)
    bind = Tool("bind", f"Let the data decide: {entry.caption}", lambda button: open_menu(button, fields))
    switch = form.add(entry.key, "", Check, *[bind] * (not declared.css))
    switch.setToolTip(entry.tip)
    on = otherwise if entry.value is None else bool(entry.value)
    switch.present(entry.caption, on, lambda on: entry.save(None if on == otherwise else on))
