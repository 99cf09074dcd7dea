"""Every token pair that the theme declares, as a swatch with its ratio and verdict."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from designer.gui.chrome import Chrome
from designer.gui.controls.row_list import Index
from designer.gui.controls.swatches import to_qcolor
from designer.gui.controls.widgets import ElidedLabel, plain_tip
from designer.gui.model.workspace import Workspace
from designer.gui.shell import Shell
from designer.theme.palette import Swatch, measure_pairs

_MIN_CARD_WIDTH, _CARD_HEIGHT, _GAP = 262, 54, 6
_TEXT_RATIO = 4.5


def _verdict(swatch: Swatch) -> str:
    return f"{'Passes' if swatch.passes else 'Needs'} {swatch.pair.required:g}"


class PalettePanel(QListWidget):
    def __init__(self, workspace: Workspace, chrome: Chrome) -> None:
        super().__init__()
        self._workspace = workspace
        self.swatches: list[Swatch] = []
        self.tools = ElidedLabel(kind="muted")
        self.setAccessibleName("Palette")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_SwatchPainter(self, chrome))
        workspace.view_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - 2
        self.setGridSize(QSize(room // max(room // _MIN_CARD_WIDTH, 1), _CARD_HEIGHT))
        super().resizeEvent(event)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        theme, scheme = self._workspace.content.theme, self._workspace.view.scheme
        swatches = sorted(measure_pairs(theme, scheme) if theme else [], key=lambda swatch: swatch.passes)
        failing = sum(not swatch.passes for swatch in swatches)
        outcome = f"{failing} of {len(swatches)} pairs fail" if failing else f"All {len(swatches)} pairs pass"
        self.tools.setText(
            f"{outcome} in {scheme}" if swatches else "There is no theme with declared pairs here."
        )
        if swatches == self.swatches:
            return
        while self.count() > len(swatches):
            self.takeItem(self.count() - 1)
        self.swatches = swatches
        for number, swatch in enumerate(swatches):
            item = self.item(number) or QListWidgetItem(self)
            item.setText(
                f"--{swatch.pair.foreground} on {swatch.surface}: {swatch.ratio:.2f}. {_verdict(swatch)}"
            )
            painted = f"{swatch.pair.use}: painted as {swatch.foreground.hex} on {swatch.background.hex}"
            item.setToolTip(plain_tip(f"{item.text()}\n{painted}"))
        self.viewport().update()


class _SwatchPainter(QStyledItemDelegate):
    def __init__(self, panel: PalettePanel, chrome: Chrome) -> None:
        super().__init__(panel)
        self._panel, self._chrome = panel, chrome

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return self._panel.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        swatch, colour = self._panel.swatches[index.row()], self._chrome.colour
        card = option.rect.adjusted(0, 0, -_GAP, -_GAP)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("raised" if swatch.passes else "error_fill"))
        painter.drawRoundedRect(card, 8, 8)

        def write(area: QRect, text: str, size: int, bold: bool, align: Qt.AlignmentFlag) -> int:
            font = QFont(option.font)
            font.setPixelSize(size)
            font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
            painter.setFont(font)
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
            return painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text).width()

        sample = QRect(card.left() + 6, card.top() + 6, 38, card.height() - 12)
        painter.setPen(colour("outline"))
        painter.setBrush(to_qcolor(swatch.background))
        painter.drawRoundedRect(sample.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.setPen(QPen(to_qcolor(swatch.foreground), 2))
        if swatch.pair.required >= _TEXT_RATIO:
            write(sample, "Aa", 15, True, Qt.AlignmentFlag.AlignHCenter)
        else:
            painter.drawRoundedRect(sample.adjusted(10, 10, -10, -10), 4, 4)

        upper = QRect(sample.right() + 10, card.top() + 6, card.right() - sample.right() - 19, 19)
        lower = upper.translated(0, 18)
        lines = (
            (upper, 13, f"--{swatch.pair.foreground}", "text", f"{swatch.ratio:.2f}", "heading"),
            (
                lower,
                11,
                _short(swatch),
                "muted",
                _verdict(swatch),
                "success" if swatch.passes else "error",
            ),
        )
        for area, size, left, left_role, right, right_role in lines:
            painter.setPen(colour(right_role))
            used = write(area, right, size, True, Qt.AlignmentFlag.AlignRight)
            painter.setPen(colour(left_role))
            write(area.adjusted(0, 0, -used - 6, 0), left, size, False, Qt.AlignmentFlag.AlignLeft)
        painter.restore()


def _short(swatch: Swatch) -> str:
    return f"{'tinted' if swatch.pair.tint else 'on'} {swatch.pair.background}"


def install(shell: Shell) -> None:
    panel = PalettePanel(shell.workspace, shell.chrome)
    shell.add_page("drawer", "Palette", lambda: panel, 20, "Ctrl+Shift+P")
