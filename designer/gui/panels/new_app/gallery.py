"""Live thumbnails of the templates beside a large preview, on a board of their own."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from designer.base.files import read_text
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import plain_tip
from designer.host.scene import Scene
from designer.project.templates import Template
from designer.web.preview.board import Board, Slot

# The width that thumbnails and preview are laid out at, before they are scaled.
LAYOUT_WIDTH = 640
_COLUMNS, _CARD_WIDTH, _INSET, _CAPTION = 2, 172, 6, 22
_HEIGHT, _PREVIEW_WIDTH = 600, 480


class _Card(QRadioButton):
    """Lies over a thumbnail, which shows through it."""

    def __init__(self, template: Template, chrome: Chrome, parent: QWidget) -> None:
        super().__init__(template.name.capitalize(), parent)
        self._chrome, self._about, self.remark = chrome, template.description, ""
        self.setToolTip(plain_tip(template.description))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.set_remark("")

    def set_remark(self, remark: str) -> None:
        self.remark = remark
        self.setAccessibleDescription(". ".join(filter(None, (remark, self._about))))
        self.update()

    def hitButton(self, _place: object) -> bool:
        return True

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour = self._chrome.colour
        picture = QRectF(self.rect().adjusted(_INSET - 1, _INSET - 1, 1 - _INSET, 1 - _CAPTION))
        caption = QRect(_INSET, self.height() - _CAPTION + 3, self.width() - 2 * _INSET, _CAPTION - 4)
        edge = "accent" if self.isChecked() else "muted" if self.underMouse() else "outline"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour(edge), 2 if self.isChecked() else 1))
            painter.drawRoundedRect(picture, 7, 7)
            if self.hasFocus():
                painter.setPen(colour("heading"))
                painter.drawRoundedRect(picture.adjusted(-2.5, -2.5, 2.5, 2.5), 9, 9)
            font = painter.font()
            font.setPixelSize(12)
            font.setBold(self.isChecked())
            painter.setFont(font)
            painter.setPen(colour("heading" if self.isChecked() else "text"))
            painter.drawText(caption, Qt.AlignmentFlag.AlignVCenter, self.text())
            font.setPixelSize(11)
            font.setBold(self.remark == Gallery.SUGGESTED)
            painter.setFont(font)
            painter.setPen(colour("success" if self.remark == Gallery.SUGGESTED else "muted"))
            painter.drawText(
                caption, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, self.remark
            )


class Gallery(QWidget):
    SUGGESTED = "Suggested"
    chosen = Signal()

    def __init__(self, templates: Sequence[Template], chrome: Chrome) -> None:
        super().__init__()
        self.setAccessibleName("Templates")
        self.setFixedSize(_COLUMNS * _CARD_WIDTH + _PREVIEW_WIDTH + 24, _HEIGHT)
        self._card_height = _HEIGHT // math.ceil(len(templates) / _COLUMNS)
        self.board = Board()
        view = self.board.view
        view.setParent(self)
        view.setGeometry(self.rect())
        view.setAccessibleName("Preview")
        view.setAcceptDrops(False)
        # The apps are there to be looked at: Tab must not wander through eleven of them.
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.page.setBackgroundColor(chrome.colour("panel"))
        colours = {role: chrome.colours[role] for role in ("panel", "border", "outline", "muted")}
        self.board.set_look(mode="widths", zoom=1, colours=colours | {"board": chrome.colours["panel"]})
        self.board.bridge.received.connect(self._lay_out)

        group, self.cards = QButtonGroup(self), {}
        for at, template in enumerate(templates):
            card = self.cards[template.name] = _Card(template, chrome, self)
            line, place = divmod(at, _COLUMNS)
            card.setGeometry(place * _CARD_WIDTH, line * self._card_height, _CARD_WIDTH, self._card_height)
            group.addButton(card)
        group.buttonToggled.connect(lambda _, checked: self.chosen.emit() if checked else None)

    @property
    def template(self) -> str:
        return next(name for name, card in self.cards.items() if card.isChecked())

    def show_scenes(self, thumbnails: Mapping[str, Scene], preview: Scene) -> None:
        slots = [Slot(name, scene, "Templates") for name, scene in thumbnails.items()]
        self.board.show([*slots, Slot("", preview, "Preview")])
        self.board.bridge.flush()

    def _lay_out(self, event: Mapping[str, object]) -> None:
        """On every start of the page, which follows a crash too."""
        if event["type"] != "ready" or "pane" in event:
            return
        sizes = {"card-width": _CARD_WIDTH, "card-height": self._card_height, "inset": _INSET}
        sizes["thumbnail-height"] = self._card_height - _INSET - _CAPTION
        values = {name: f"{size}px" for name, size in sizes.items()} | {
            "columns": _COLUMNS,
            "thumbnail-scale": (_CARD_WIDTH - 2 * _INSET) / LAYOUT_WIDTH,
            "preview-scale": _PREVIEW_WIDTH / LAYOUT_WIDTH,
        }
        sheet = read_text(Path(__file__).with_name("gallery.css"))
        sheet += f"html{{{';'.join(f'--{name}:{value}' for name, value in values.items())}}}"
        adopt = "new CSSStyleSheet().replace({}).then((sheet) => document.adoptedStyleSheets.push(sheet))"
        self.board.page.runJavaScript(adopt.format(json.dumps(sheet)))
        if proxy := self.board.view.focusProxy():
            proxy.setFocusPolicy(Qt.FocusPolicy.NoFocus)
