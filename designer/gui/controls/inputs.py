"""Controls that ignore the wheel, so that scrolling a tab does not edit what passes under the pointer."""

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSlider


class Combo(QComboBox):
    """As wide as its layout makes it, however long its entries are."""

    def __init__(self, *, editable: bool = False) -> None:
        super().__init__(editable=editable, maxVisibleItems=16, minimumContentsLength=4)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberBox(QDoubleSpinBox):
    """Writes numbers as CSS does, and signals a typed one only once it is entered."""

    def __init__(
        self, least: float, most: float, *, step: float = 1, decimals: int = 2, suffix: str = ""
    ) -> None:
        super().__init__(decimals=decimals, suffix=suffix, singleStep=step)
        self.setRange(least, most)
        self.setLocale(QLocale.c())
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
