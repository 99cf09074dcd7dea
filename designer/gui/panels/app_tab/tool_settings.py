"""What a server is to say about the app's tool, and about the tools that the app calls."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.base.errors import DesignerError
from designer.gui.controls.widgets import column
from designer.gui.panels.app_tab.controls import (
    BoundControls,
    Control,
    Menu,
    Switch,
    Text,
    captioned,
    section,
)
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.host.records import table
from designer.host.scene_setup import replies_of
from designer.live.served_app import called_tools, hints_of, title_of

_EFFECTS = {"reads": "Only reads", "adds": "Adds data", "destroys": "Changes or deletes"}
_OUTPUTS = {"schema": "From the schema", "fixtures": "From the fixtures", "none": "None"}
_WRITTEN = "As in app.toml"


class ToolSettings(QWidget):
    def __init__(self, edited: EditedApp) -> None:
        super().__init__()
        self._edited = edited
        self._bound = BoundControls()
        self._which = Menu("Tool to describe", {})
        # One of the tools that the app calls; "" is the one that opens it.
        self._called = ""
        self._title = Text("Tool title")
        lines = [
            captioned("For", self._which, "The tool that opens this app, or one that the app calls."),
            captioned("Title", self._text(self._title, "title"), "The name that people see for the tool."),
            captioned(
                "Description",
                self._text(Text("Tool description", lines=3), "description"),
                "Tells the model when to use the tool.",
            ),
            captioned(
                "Effect",
                self._bound.add(Menu("Tool effect", _EFFECTS), self._effect, self._set_effect),
                "Hosts ask the user before a tool changes anything.",
            ),
            self._hint("Reaches outside your service", "openWorldHint"),
            self._hint("Safe to repeat", "idempotentHint"),
            captioned(
                "Output",
                self._bound.add(Menu("Output schema", _OUTPUTS), self._output, self._set_output),
                "Where the tool's output schema comes from.",
            ),
            captioned(
                "App domain",
                self._bound.add(
                    Text("App domain", placeholder="https://app.example.com"),
                    lambda: str(table(edited.app.settings, "resource").get("domain", "")),
                    lambda text, run: edited.write(
                        "Change the domain", {("resource", "domain"): text.strip() or None}, run
                    ),
                ),
                "The app's own origin in the host. ChatGPT's directory requires one.",
            ),
        ]
        self.setLayout(column(section("Tool listing", *lines)))
        self._which.picked.connect(self._choose)
        edited.changed.connect(self._follow)

    @property
    def _keys(self) -> tuple[str, ...]:
        return ("tool", "calls", self._called) if self._called else ("tool",)

    @property
    def _written(self) -> dict[str, Any]:
        return table(self._edited.app.settings, *self._keys)

    @property
    def _hints(self) -> dict[str, Any]:
        return hints_of(self._written, shows_app=not self._called)

    def _text(self, control: Text, key: str) -> Control:
        def write(text: str, run: Hashable) -> None:
            self._edited.write(f"Change the tool's {key}", {(*self._keys, key): text or None}, run)

        return self._bound.add(control, lambda: str(self._written.get(key, "")), write)

    def _hint(self, name: str, key: str) -> QWidget:
        switch = self._bound.add(Switch(name), lambda: self._hints.get(key), partial(self._set_hint, key))
        return captioned(name, switch)

    def _set_hint(self, key: str, on: bool, _run: Hashable) -> None:
        self._set_hints({key: on})

    def _set_hints(self, hints: dict[str, bool]) -> None:
        changes = {(*self._keys, "annotations"): table(self._written, "annotations") | hints}
        self._edited.write("Change the tool's hints", changes)

    def _effect(self) -> str:
        return (
            "reads"
            if self._hints["readOnlyHint"]
            else "destroys"
            if self._hints["destructiveHint"]
            else "adds"
        )

    def _set_effect(self, effect: str, _run: Hashable) -> None:
        self._set_hints({"readOnlyHint": effect == "reads", "destructiveHint": effect == "destroys"})

    def _output(self) -> str:
        source = self._written.get("output_schema", "schema")
        return source if isinstance(source, str) else _WRITTEN

    def _set_output(self, source: str, _run: Hashable) -> None:
        if source != _WRITTEN:
            value = None if source == "schema" else source
            self._edited.write("Change the output schema", {(*self._keys, "output_schema"): value})

    def _choose(self, name: str, _run: Hashable) -> None:
        self._called = name
        self._follow()

    def _follow(self) -> None:
        edited, app = self._edited, self._edited.app
        built = edited.workspace.content.built
        options = {key: edited.option(key) for key in edited.template.options}
        try:
            replies = replies_of(edited.project, app)
        except DesignerError:
            replies = ()
        names = [*called_tools(options, replies, built), *table(app.settings, "tool", "calls")]
        self._which.choices = {"": "The app's own tool"} | {name: name for name in names if name != app.tool}
        self._called = self._called if self._called in self._which.choices else ""
        self._which.show_value(self._called)
        self._title.box.setPlaceholderText(title_of(self._called) if self._called else app.title)
        self._bound.show_values()
