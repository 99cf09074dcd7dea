"""The controls of one app, made from what its template declares."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from designer.base.files import read_text
from designer.base.parsing import line_of_key
from designer.gui.controls.widgets import column, named
from designer.gui.panels.app_tab import statuses
from designer.gui.panels.app_tab.controls import (
    BoundControls,
    Control,
    Menu,
    Number,
    Switch,
    Text,
    captioned,
    choice_control,
    section,
)
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.gui.panels.app_tab.field_list import FieldList
from designer.gui.panels.app_tab.lists import OptionList
from designer.gui.panels.app_tab.picker import PathButton
from designer.infer.field_edits import mapped_entries
from designer.infer.repointing import repoint
from designer.project.cells import CURRENCIES
from designer.project.model import APP_FILE
from designer.project.templates import LAYOUT_TEMPLATE, Option

_LONG_TEXT = 48
_PLUMBING = ("refresh_seconds", "poll_url", "report_usage", "server_url", "model", "system_prompt")
# A layout draws its own header, buttons and badges, so the other options have nothing to act on.
_OF_A_LAYOUT = ("empty_title", "empty_prompt", "density", "currency", "refresh_seconds", "poll_url")


class Settings(QWidget):
    def __init__(self, edited: EditedApp) -> None:
        super().__init__()
        self._edited = edited
        self._bound = BoundControls()
        options = {key: option for key, option in edited.template.options.items() if key != "title"}
        self._is_layout = edited.template.name == LAYOUT_TEMPLATE
        if self._is_layout:
            options = {key: option for key, option in options.items() if key in _OF_A_LAYOUT}
        groups: dict[str, list[QWidget]] = {"Layout": [], "Texts": [], "Behaviour": []}
        lists: list[QWidget] = []
        for key, option in sorted(options.items(), key=lambda item: item[0] != "chart_type"):
            if key == statuses.OPTION:
                lists.insert(0, statuses.StatusColours(edited))
            elif option.type == "list":
                lists.append(OptionList(edited, key))
            else:
                groups[_group(key, option)].append(
                    captioned(option.label, self._option(key, option), option.help)
                )
        mapped = {} if self._is_layout else edited.template.slots
        slots = [self._slot(slot, name) for slot, name in mapped.items() if slot != "fields"]
        parts = [
            self._heading(),
            *([FieldList(edited)] if "fields" in mapped else []),
            *([section("Layout", *groups.pop("Layout"))] if groups["Layout"] else []),
            *lists,
            *(section(title, *lines) for title, lines in {**groups, "Data mapping": slots}.items() if lines),
        ]
        self.setLayout(column(*parts, gap=16))
        edited.changed.connect(self._follow)

    def _follow(self) -> None:
        self._bound.show_values()
        self._from_data.setVisible(self._data_has_title())

    def _data_has_title(self) -> bool:
        edited = self._edited
        if self._is_layout:
            return False
        has_key = isinstance(edited.data, dict) and bool(edited.data.get("title"))
        return "title" in edited.template.options and (has_key or "title" in edited.app.mapping)

    def _heading(self) -> QWidget:
        edited = self._edited

        def fixed_title() -> str:
            return str(edited.option("title")) if "title" in edited.template.options else ""

        def set_title(text: str, run: Hashable) -> None:
            # Data that brings a title would otherwise hide the one just typed.
            overrides = (text or None) if self._data_has_title() or fixed_title() else None
            edited.write("Change the title", {("title",): text or None, ("options", "title"): overrides}, run)

        def set_tool(text: str, run: Hashable) -> None:
            edited.write("Change the tool", {("tool", "name"): text.strip() or None}, run)

        self._from_data = self._bound.add(
            Switch("Use the title in the data"),
            lambda: not fixed_title(),
            lambda on, _: edited.set_option("title", "" if on else edited.app.title),
        )
        title = self._bound.add(Text("Title"), lambda: fixed_title() or edited.app.title, set_title)
        tool = self._bound.add(Text("Tool"), lambda: edited.app.tool or "", set_tool)
        lines = [
            captioned("Title", title),
            self._from_data,
            captioned("Tool", tool, "The tool that opens this app."),
        ]
        return section("App" if self._is_layout else f"{edited.template.name} template", *lines)

    def _option(self, key: str, option: Option) -> QWidget:
        edited, name = self._edited, option.label
        control: Control
        if option.type == "table":
            edit = named(QPushButton("Edit as text…"), f"{name}: edit as text")
            edit.clicked.connect(partial(self._open_source, key))
            return edit
        if option.type == "choice":
            control = choice_control(name, option.choices or [], edited.shell.chrome)
        elif option.type == "app":
            control = Menu(name, {"": "None"} | {app.name: app.name for app in edited.project.apps})
        elif option.type == "number":
            control = Number(name, option.min, option.max, whole=isinstance(option.default, int))
        elif option.type == "boolean":
            control = Switch(name)
        elif key == "sort_by":
            control = _SortMenu(name, edited)
        elif key == "currency":
            control = Menu(name, {code: code for code in sorted(CURRENCIES)})
        else:
            control = Text(name, lines=3 if key.endswith("prompt") or len(option.default) > _LONG_TEXT else 1)
        return self._bound.add(control, partial(edited.option, key), partial(edited.set_option, key))

    def _slot(self, slot: str, name: str) -> QWidget:
        edited = self._edited

        def point(path: str, _run: Hashable) -> None:
            edited.write(f"Map {name.lower()}", repoint(edited.app, slot, path, edited.data))

        button = PathButton(edited, slot, f"{name} in the data")
        return captioned(name, self._bound.add(button, lambda: edited.app.mapping.get(slot), point))

    def _open_source(self, key: str) -> None:
        path = self._edited.app.path / APP_FILE
        self._edited.shell.commands.source_wanted.emit(path, line_of_key(read_text(path), key) or 1)


class _SortMenu(Menu):
    def __init__(self, name: str, edited: EditedApp) -> None:
        super().__init__(name, {})
        self._edited = edited

    def show_value(self, value: Any) -> None:
        entries = [*self._edited.shown, *mapped_entries(self._edited.app)]
        self.choices = {"": "As sent"} | {
            sign + one["path"]: f"{one.get('label', one['path'])}, {way}"
            for one in entries
            for sign, way in (("", "rising"), ("-", "falling"))
        }
        super().show_value(value)


def _group(key: str, option: Option) -> str:
    if option.type == "app" or key in _PLUMBING or key.endswith("tool"):
        return "Behaviour"
    if key == "status_labels":
        return "Texts"
    return "Texts" if option.type == "text" and key not in ("currency", "sort_by") else "Layout"
