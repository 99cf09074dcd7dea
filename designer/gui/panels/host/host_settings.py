"""The menus and the banner for how an app is shown: by which hosts, and to what kind of reader."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QPushButton

from designer.gui.controls.widgets import ElidedLabel, frame, row
from designer.gui.menus import fill
from designer.gui.model.languages import tags_of
from designer.gui.model.view import Mode
from designer.gui.panels.host.setting_forms import ask_chat_server, ask_setting
from designer.gui.shell import Shell
from designer.host.container import MODE_TITLES
from designer.host.device import DEVICES, device_named
from designer.host.setting import Setting
from designer.languages.tags import PSEUDO
from designer.web.preview.vision import VISIONS, vision_matrix

# Each field of a Setting that is on or off: its title, and its value when on.
_SWITCHES = {
    "reduced_motion": ("Reduced motion", True),
    "right_to_left": ("Right to left", True),
    "text_scale": ("200% text", 2),
}


class HostSettings(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self._vision = ""
        self._before_comparison: Mode = "widths"
        make = shell.actions.make
        self._compare = self._checkable("&Compare hosts", self._switch_comparison, "H")
        for host in shell.actions.choices["host"].values():
            host.triggered.connect(self._leave_comparison)
        self._modes = self._choices(MODE_TITLES, lambda mode: self.change(display_mode=mode))
        self._devices = self._choices(
            {name: device.title for name, device in DEVICES.items()}, lambda name: self.change(device=name)
        )
        self._chat = make("Chat se&rver…", partial(ask_chat_server, shell, self.change))
        host_actions = [
            self._compare,
            self._submenu("&Device", self._devices.values()),
            self._submenu("Display &mode", self._modes.values()),
            make("&Locale, time zone and size…", partial(ask_setting, shell, self.change)),
            self._chat,
        ]
        shell.add_actions("Host", *host_actions)
        if dropdown := shell.window.findChild(QMenu, "hosts"):
            dropdown.addActions(host_actions)
        self._visions = self._choices({"": "Ordinary", **VISIONS}, self._set_vision)
        self._switches = {
            name: self._checkable(title, partial(self._switch, name))
            for name, (title, _) in _SWITCHES.items()
        }
        shell.add_actions(
            "View", self._submenu("Colour &vision", self._visions.values()), *self._switches.values()
        )

        # A simulation that has been forgotten would pass for a fault in the design.
        self.summary = ElidedLabel()
        reset = QPushButton("Reset")
        reset.clicked.connect(self.reset)
        strip = row(reset, margins=(16, 5, 8, 5))
        strip.insertWidget(0, self.summary, 1)
        self.banner = frame(strip, "notice")
        self._workspace.view_changed.connect(self._follow)
        self._follow()

    def change(self, **changes: Any) -> None:
        """Consent that was given for another project is dropped."""
        view, path = self._workspace.view, self._workspace.content.project.path
        self._workspace.set_view(setting=replace(view.setting_for(path), **changes), agreed_for=path)

    def allow_network(self, domains: Iterable[str]) -> None:
        self.change(network=self._workspace.content.setting.network | set(domains))

    def reset(self) -> None:
        self._set_vision("")
        self._workspace.set_view(setting=Setting())

    def _checkable(self, title: str, run: Callable[[], object], keys: str = "") -> QAction:
        action = self._shell.actions.make(title, run, keys)
        action.setCheckable(True)
        return action

    def _choices(self, titles: Mapping[str, str], choose: Callable[[str], None]) -> dict[str, QAction]:
        group = QActionGroup(self)
        return {
            value: group.addAction(self._checkable(title, partial(choose, value)))
            for value, title in titles.items()
        }

    def _submenu(self, title: str, actions: Iterable[QAction]) -> QAction:
        return fill(QMenu(title, self._shell.window), actions).menuAction()

    def _switch(self, name: str) -> None:
        self.change(
            **{name: _SWITCHES[name][1] if self._switches[name].isChecked() else getattr(Setting(), name)}
        )

    def _switch_comparison(self) -> None:
        if (mode := self._workspace.view.mode) == "hosts":
            self._workspace.set_view(mode=self._before_comparison)
        else:
            self._before_comparison = mode
            self._workspace.set_view(mode="hosts")

    def _leave_comparison(self) -> None:
        if self._workspace.view.mode == "hosts":
            self._switch_comparison()

    def _set_vision(self, vision: str) -> None:
        self._vision = vision
        self._workspace.board.set_look(vision=vision_matrix(vision))
        self._follow()

    def _follow(self) -> None:
        view, content = self._workspace.view, self._workspace.content
        setting, offered = view.setting_for(content.project.path), content.preset.display_modes
        self._compare.setChecked(view.mode == "hosts")
        self._chat.setEnabled(bool(content.built and content.built.provenance.is_page))
        self._visions[self._vision].setChecked(True)
        self._modes[
            content.setting.display_mode if content.setting.display_mode in offered else "inline"
        ].setChecked(True)
        self._devices[setting.device or "desktop"].setChecked(True)
        for mode, action in self._modes.items():
            action.setEnabled(mode in offered or view.mode == "hosts")
        for name, action in self._switches.items():
            action.setChecked(getattr(setting, name) == _SWITCHES[name][1])
        # The toolbar's switch already shows a language of the project.
        if setting.locale in (*tags_of(content), PSEUDO):
            setting = replace(setting, locale="")
        parts = [
            VISIONS.get(self._vision),
            *(action.text() for action in self._switches.values() if action.isChecked()),
            *_described(setting),
        ]
        self.summary.setText("Viewing with: " + "  ·  ".join(filter(None, parts)))
        self.banner.setVisible(any(parts))


def _described(setting: Setting) -> list[str]:
    return [
        device.title if (device := device_named(setting.device)).touch else "",
        setting.locale and f"Locale {setting.locale}",
        setting.time_zone,
        "" if setting.display_mode in ("", "inline") else MODE_TITLES[setting.display_mode],
        f"at most {setting.max_width} px wide" if setting.max_width else "",
        f"at most {setting.max_height} px high" if setting.max_height else "",
        f"chat server {setting.chat_server}" if setting.chat_server else "",
        f"access to {', '.join(sorted(setting.network))}" if setting.network else "",
    ]
