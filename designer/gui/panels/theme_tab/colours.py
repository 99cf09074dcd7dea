"""The theme's colours in groups, each a swatch that opens the picker."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from designer.gui.chrome import Chrome, monospace
from designer.gui.controls.colour_picker import SwatchButton
from designer.gui.controls.widgets import STRETCH, column, label, plain_tip
from designer.gui.panels.theme_tab.commands import ThemeCommands, ThemeEdit
from designer.theme.colour import Colour
from designer.theme.derive import colour_files, family_files, relatives
from designer.theme.model import Scheme, Theme, Token
from designer.theme.needs import Candidate, Need, token_needs
from designer.theme.palette import Swatch, measure_pairs

_GROUPS = {
    "Accent": r"(on-)?accent.*|focus-ring",
    "Surfaces": r"bg-.*",
    "Text": r"text-.*",
    "Lines": r"border.*",
    "Status": r"(success|warning|danger|info|neutral).*",
    "Charts": r"chart-.*",
    "Your own": r".*",
}
_ROW_HEIGHT = 26


class ColourRow(SwatchButton):
    """The swatch, the token's name, its worst ratio if that fails, and its value."""

    def __init__(self, name: str, chrome: Chrome) -> None:
        super().__init__(f"--{name}")
        self._chrome = chrome
        self.failing: Swatch | None = None
        self._value = ""
        self.setMaximumWidth(16_000)
        self.setFixedHeight(_ROW_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_token(self, token: Token, colour: Colour, failing: Swatch | None) -> None:
        self.failing = failing
        shade = colour.hex if colour.alpha == 1 else f"{colour.hex} {colour.alpha:.0%}"
        self._value = "from host" if token.from_host else shade
        self.set_colour(colour)
        notes = [token.description, "A colour chosen here replaces the host's" * token.from_host]
        if failing:
            notes.append(f"{failing.ratio:.2f} : 1 on {failing.surface}, and needs {failing.pair.required:g}")
        self.setToolTip(plain_tip("\n".join(filter(None, notes))))
        self.setAccessibleDescription(". ".join(filter(None, [self._value, *notes])))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour, middle = self._chrome.colour, Qt.AlignmentFlag.AlignVCenter
        room = self.rect().adjusted(_ROW_HEIGHT + 4, 0, -6, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("raised"))
                painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            self.paint_swatch(painter, QRectF(1, 1, _ROW_HEIGHT - 2, _ROW_HEIGHT - 2))
            painter.setFont(monospace(11))
            failure = f"{self.failing.ratio:.2f}:1" if self.failing else ""
            for text, role in ((self._value, "muted"), (failure, "error")):
                painter.setPen(colour(role))
                room.setRight(
                    room.right()
                    - painter.drawText(room, Qt.AlignmentFlag.AlignRight | middle, text).width()
                    - 6
                )
            painter.setFont(self.font())
            painter.setPen(colour("error" if self.failing else "text"))
            name = self.fontMetrics().elidedText(
                self.accessibleName()[2:], Qt.TextElideMode.ElideMiddle, room.width()
            )
            painter.drawText(room, middle, name)


class Colours(QWidget):
    def __init__(self, theme: Theme, commands: ThemeCommands, chrome: Chrome) -> None:
        super().__init__()
        self._commands = commands
        self._scheme: Scheme = "dark"
        self.rows = {name: ColourRow(name, chrome) for name in theme.colours("dark")}
        self.shades_follow = QCheckBox("Hover and text shades follow")
        self.shades_follow.setChecked(True)
        self.shades_follow.setToolTip(
            "Changing the accent or a status also makes its other shades anew, to pass"
        )
        layout, rest = column(self.shades_follow, gap=0), dict(self.rows)
        for title, pattern in _GROUPS.items():
            names = [name for name in rest if re.fullmatch(pattern, name)]
            if names:
                heading = label(title.upper(), "heading")
                heading.setContentsMargins(2, 12, 0, 4)
                layout.addWidget(heading)
            for name in sorted(names, key=partial(_place, title, names)):
                layout.addWidget(rest.pop(name))
        for name, row in self.rows.items():
            row.needs = partial(self._needs, name)
            row.moved.connect(lambda colour, name=name: commands.preview(self._setting(name, colour)))
            row.done.connect(
                lambda colour, name=name: commands.commit(f"Change --{name}", self._setting(name, colour))
            )
        self.setLayout(column(layout, STRETCH))

    def show_theme(self, theme: Theme, scheme: Scheme) -> None:
        self._scheme = scheme
        swatches = sorted(
            measure_pairs(theme, scheme), key=lambda swatch: -swatch.ratio / swatch.pair.required
        )
        worst = {swatch.pair.foreground: swatch for swatch in swatches if not swatch.passes}
        for name, colour in theme.colours(scheme).items():
            if name in self.rows:
                self.rows[name].show_token(theme.tokens[scheme][name], colour, worst.get(name))

    def _needs(self, name: str) -> Sequence[Need]:
        """Shades that follow are made to pass, so they do not narrow the range."""
        if not (theme := self._commands.theme):
            return ()
        needs = token_needs(theme, self._scheme, name)
        if self.shades_follow.isChecked() and relatives(theme, self._scheme, name):
            return [need for need in needs if isinstance(need.foreground, Candidate)]
        return needs

    def _setting(self, name: str, colour: Colour) -> ThemeEdit:
        scheme, with_shades = self._scheme, self.shades_follow.isChecked()

        def change(theme: Theme) -> dict[Path, str]:
            if with_shades and colour != theme.colours(scheme).get(name):
                return family_files(theme, scheme, name, colour)
            return colour_files(theme, {scheme: {name: colour}})

        return change


def _place(group: str, names: list[str], name: str) -> int:
    """Each status's tint comes beside it."""
    family = [other.partition("-")[0] for other in names]
    return family.index(name.partition("-")[0]) if group == "Status" else 0
