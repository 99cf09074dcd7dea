"""Live thumbnails of the recipes or the templates beside a large preview, on a board of their own."""

import json
import math
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from designer.base.files import read_text
from designer.gui.chrome import Chrome
from designer.gui.controls.widgets import plain_tip, segments
from designer.host.scene import Scene
from designer.project.recipes import Recipe
from designer.project.templates import LAYOUT_TEMPLATE, Template
from designer.web.preview.board import Board, Slot

# The width that thumbnails and preview are laid out at, before they are scaled.
LAYOUT_WIDTH = 600
_COLUMNS, _CARD_WIDTH, _INSET, _CAPTION = 3, 150, 6, 22
_HEIGHT, _PREVIEW_WIDTH, _TOP = 570, 420, 36
RECIPES, TEMPLATES = "Recipes", "Templates"


class _Card(QRadioButton):
    """Lies over a thumbnail, which shows through it."""

    def __init__(self, template: Template | Recipe, chrome: Chrome, parent: QWidget) -> None:
        super().__init__(
            template.title if isinstance(template, Recipe) else template.name.capitalize(), parent
        )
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

    def __init__(self, templates: Sequence[Template], chrome: Chrome, recipes: Sequence[Recipe] = ()) -> None:
        super().__init__()
        self.setAccessibleName("Recipes and templates")
        self.setFixedSize(_COLUMNS * _CARD_WIDTH + _PREVIEW_WIDTH + 24, _TOP + _HEIGHT)
        # A layout is the first on both pages: blank, or composed from the data.
        first = [one.name for one in templates if one.name == LAYOUT_TEMPLATE]
        self._pages = {
            RECIPES: [*first, *(one.name for one in recipes)],
            TEMPLATES: [*first, *(one.name for one in templates if one.name not in first)],
        }
        self._card_height = _HEIGHT // math.ceil(max(map(len, self._pages.values())) / _COLUMNS)
        switch = QActionGroup(self)
        self.tabs = {page: switch.addAction(QAction(page, self, checkable=True)) for page in self._pages}
        switch.triggered.connect(lambda tab: self._open(tab.text()))
        bar = segments(self.tabs.values())
        bar.setParent(self)
        bar.move(_INSET, 2)
        self.board = Board()
        view = self.board.view
        view.setParent(self)
        view.setGeometry(self.rect().adjusted(0, _TOP, 0, 0))
        view.setAccessibleName("Preview")
        view.setAcceptDrops(False)
        # The apps are there to be looked at: Tab must not wander through all of them.
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.page.setBackgroundColor(chrome.colour("panel"))
        colours = {role: chrome.colours[role] for role in ("panel", "border", "outline", "muted")}
        self.board.set_look(mode="widths", zoom=1, colours=colours | {"board": chrome.colours["panel"]})
        self.board.bridge.received.connect(self._lay_out)

        group = QButtonGroup(self)
        self.cards: dict[str, _Card] = {}
        known: dict[str, Template | Recipe] = {one.name: one for one in templates}
        known |= {one.name: one for one in recipes}
        for names in self._pages.values():
            for at, name in enumerate(names):
                if name not in self.cards:
                    card = self.cards[name] = _Card(known[name], chrome, self)
                    line, place = divmod(at, _COLUMNS)
                    top = _TOP + line * self._card_height
                    card.setGeometry(place * _CARD_WIDTH, top, _CARD_WIDTH, self._card_height)
                    group.addButton(card)
        self.about = {name: f"{self.cards[name].text()}: {one.description}" for name, one in known.items()}
        group.buttonToggled.connect(lambda _, checked: self._follow_choice() if checked else None)
        self._turn_to(RECIPES if recipes else TEMPLATES)

    def _turn_to(self, page: str) -> None:
        self.shown = self._pages[page]
        self.tabs[page].setChecked(True)
        for name, card in self.cards.items():
            card.setVisible(name in self.shown)

    def _open(self, page: str) -> None:
        self._turn_to(page)
        if self.template in self.shown:
            self.chosen.emit()
        else:
            self.cards[self.shown[0]].setChecked(True)

    def _follow_choice(self) -> None:
        if self.template not in self.shown:
            self._turn_to(next(page for page, names in self._pages.items() if self.template in names))
        self.chosen.emit()

    @property
    def template(self) -> str:
        return next(name for name, card in self.cards.items() if card.isChecked())

    def show_scenes(self, thumbnails: Mapping[str, Scene], preview: Scene) -> None:
        """Thumbnails fill the page in order, up to the first that is not drawn yet."""
        drawn = takewhile(thumbnails.__contains__, self.shown)
        slots = [Slot(name, thumbnails[name], "Templates") for name in drawn]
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
