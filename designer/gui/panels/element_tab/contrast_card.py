"""The selected element's contrast, and the nearest colour that passes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from designer.gui.controls.widgets import STRETCH, column, frame, label, named, row, set_kind
from designer.styling.element import Contrast
from designer.theme.colour import Colour


class ContrastCard(QFrame):
    applied = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._better: Colour | None = None
        self.ratio, self._verdict, self._note = label(kind="ratio"), label(), label(kind="muted", wrap=True)
        self._verdict.setFixedHeight(20)
        self._swatch, self._hex = QLabel(), label()
        self._swatch.setFixedSize(16, 16)
        self.apply = named(QPushButton("Apply"), "Apply the nearest colour that passes")
        self.apply.clicked.connect(lambda: self.applied.emit(self._better))
        self._offer = frame(row(self._swatch, self._hex, STRETCH, self.apply))
        top = row(self.ratio, STRETCH, self._verdict)
        top.setAlignment(self._verdict, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(top, self._note, self._offer, margins=(12, 8, 12, 10), gap=6))

    def show_contrast(self, contrast: Contrast, better: Colour | None) -> None:
        passes = contrast.ratio >= contrast.required
        self._better = better
        self.ratio.setText(f"{contrast.ratio:.2f} : 1")
        verdict = f"{'Passes' if passes else 'Needs'} {contrast.required:g}"
        self._verdict.setText("Estimate" if contrast.uncertain else verdict)
        set_kind(self._verdict, "review" if contrast.uncertain else "passes" if passes else "error")
        if contrast.uncertain:
            self._note.setText("An image or gradient lies behind it. Findings has the measured ratio.")
        elif better:
            self._note.setText("Nearest colour that passes on every surface")
        else:
            self._note.setText(f"{contrast.text.hex} on {contrast.backdrop.hex}")
        self._offer.setVisible(better is not None)
        if better:
            self._hex.setText(better.hex)
            self._swatch.setStyleSheet(
                f"background: {better.hex}; border: 1px solid gray; border-radius: 4px"
            )
