"""A row of swatches for each status that the app shows."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from designer.gui.controls.widgets import ElidedLabel, column, named, row
from designer.gui.panels.app_tab.controls import section
from designer.gui.panels.app_tab.edited_app import EditedApp
from designer.infer.words import humanise, key_words

OPTION = "status_colors"
_TONES = ("success", "warning", "danger", "info", "accent", "neutral")
_MOST = 24


class StatusColours(QWidget):
    def __init__(self, edited: EditedApp) -> None:
        super().__init__()
        self._edited, self._rows = edited, column(gap=2)
        self._buttons: dict[str, dict[str, QToolButton]] = {}
        self.setLayout(column(section(edited.template.options[OPTION].label, self._rows)))
        edited.changed.connect(self._follow)

    def _follow(self) -> None:
        chosen = self._edited.option(OPTION)
        named_words = set(map(key_words, chosen))
        tones = {
            name: tone for name, tone in self._edited.tones.items() if key_words(name) not in named_words
        }
        tones = dict(sorted([*chosen.items(), *tones.items()][:_MOST], key=lambda pair: pair[0].casefold()))
        if list(tones) != list(self._buttons):
            self._make_rows(list(tones))
        icons = {tone: self._swatch(tone) for tone in _TONES}
        for status, buttons in self._buttons.items():
            for tone, button in buttons.items():
                button.setIcon(icons[tone])
                button.setChecked(tone == tones[status])
        self.setVisible(bool(tones))

    def _make_rows(self, statuses: list[str]) -> None:
        while (item := self._rows.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        self._buttons = {status: {tone: self._button(status, tone) for tone in _TONES} for status in statuses}
        for status, buttons in self._buttons.items():
            line, layout = QWidget(), row(*buttons.values(), gap=2)
            layout.insertWidget(0, ElidedLabel(humanise(status)), 1)
            line.setLayout(layout)
            self._rows.addWidget(line)

    def _button(self, status: str, tone: str) -> QToolButton:
        button = QToolButton()
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setToolTip(tone.capitalize())
        button.setIconSize(QSize(12, 12))
        button.setProperty("kind", "tone")
        button.setFixedSize(22, 22)
        button.clicked.connect(partial(self._choose, status, tone))
        return named(button, f"{humanise(status)}: {tone}")

    def _choose(self, status: str, tone: str) -> None:
        self._edited.write(f"Colour {humanise(status)}", {("options", OPTION, status): tone})

    def _swatch(self, tone: str) -> QIcon:
        workspace = self._edited.workspace
        theme = workspace.content.theme
        token = theme.tokens[workspace.view.scheme].get(tone) if theme else None
        picture = QPixmap(48, 48)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(token.colour.hex) if token and token.colour else QColor("gray"))
            painter.drawEllipse(picture.rect())
        return QIcon(picture)
