"""Sliders for the spacing, the radii and the type, and the choice of a font."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QWidget

from designer.gui.controls.inputs import Combo, NumberBox, Slider
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, label, named, row
from designer.gui.panels.theme_tab.commands import ThemeCommands, ThemeEdit
from designer.theme.edits import set_token, set_tokens
from designer.theme.model import Scheme, Theme
from designer.theme.shipped import shipped_theme
from designer.theme.values import font_names, to_pixels, with_fallbacks

FONT = "font-sans"
_STACKS = {
    "System": ("-apple-system", "BlinkMacSystemFont", "Segoe UI", "Roboto", "Oxygen", "Ubuntu", "sans-serif"),
    "System rounded": ("ui-rounded", "Nunito", "Quicksand", "Arial Rounded MT Bold", "sans-serif"),
    "System serif": ("ui-serif", "Charter", "Cambria", "Georgia", "serif"),
    "System monospace": ("ui-monospace", "Menlo", "Consolas", "DejaVu Sans Mono", "monospace"),
}


@dataclass(frozen=True)
class Scale:
    """The tokens that start with `prefix`. A first slider moves them all, in proportion to the `anchor`."""

    title: str
    prefix: str
    least: float
    most: float
    step: float = 1
    anchor: str = ""
    anchor_range: tuple[float, float] = (0, 0)
    unit: str = " px"


SPACING = Scale("Spacing", "gap-", 0, 40, anchor="gap-md", anchor_range=(6, 20))
RADII = Scale("Corners", "radius-", 0, 32, anchor="radius-md", anchor_range=(0, 20))
TYPE_SIZES = Scale("Size", "font-size-", 9, 40, 0.5, "font-size-body", (11, 18))
WEIGHTS = Scale("Weight", "font-weight-", 100, 900, 50, unit="")
TRACKING = Scale("Letter spacing", "tracking-", -0.5, 2, 0.1)


class SizeRow(QWidget):
    def __init__(
        self,
        title: str,
        name: str,
        scale: Scale,
        ends: tuple[float, float],
        commands: ThemeCommands,
        setting: Callable[[float], ThemeEdit],
    ) -> None:
        super().__init__()
        self._name, self._step, self._commands, self._setting = name, scale.step, commands, setting
        self.slider = named(Slider(Qt.Orientation.Horizontal), name)
        self.slider.setRange(round(ends[0] / scale.step), round(ends[1] / scale.step))
        self.slider.setPageStep(2)
        limits = (min(ends[0], 0), 9999) if scale.unit else (1, 1000)
        self.box = named(NumberBox(*limits, step=scale.step, suffix=scale.unit), f"{name}, as a number")
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.setFixedWidth(66)
        caption = ElidedLabel(title)
        caption.setFixedWidth(62)
        caption.setSizePolicy(self.box.sizePolicy())
        self.setLayout(row(caption, self.slider, self.box, margins=(2, 0, 0, 0)))
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._released)
        self.box.valueChanged.connect(self._stepped)
        self._dragged = False

    def show_value(self, value: float) -> None:
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider), QSignalBlocker(self.box):
                self.slider.setValue(round(value / self._step))
                self.box.setValue(value)

    def _slid(self, steps: int) -> None:
        value = round(steps * self._step, 2)
        with QSignalBlocker(self.box):
            self.box.setValue(value)
        if self.slider.isSliderDown():
            self._dragged = True
            self._commands.preview(self._setting(value))
        else:
            self._stepped(value)

    def _released(self) -> None:
        if self._dragged:
            self._dragged = False
            self._commands.commit(f"Change {self._name}", self._setting(self.box.value()))

    def _stepped(self, value: float) -> None:
        self._commands.commit(f"Change {self._name}", self._setting(value), run=self._name)


def _sizes(theme: Theme, scheme: Scheme, prefix: str) -> dict[str, float]:
    tokens = (token for token in theme.tokens[scheme].values() if token.name.startswith(prefix))
    return {token.name: size for token in tokens if (size := to_pixels(token.own_css)) is not None}


class Sizes(QWidget):
    def __init__(
        self, theme: Theme, commands: ThemeCommands, *scales: Scale, first: QWidget | None = None
    ) -> None:
        super().__init__()
        self.rows: dict[str, SizeRow] = {}
        self._shown: dict[SizeRow, str] = {}
        self._scheme: Scheme = "dark"
        layout = column(*filter(None, [first]), gap=4)
        for scale in scales:
            if not (sizes := _sizes(theme, "dark", scale.prefix)):
                continue
            heading = label(scale.title.upper(), "heading")
            heading.setContentsMargins(2, 10 if layout.count() else 2, 0, 2)
            layout.addWidget(heading)
            if scale.anchor in sizes:
                name = f"all {scale.title.lower()}"
                self._add(
                    scale.prefix,
                    scale.anchor,
                    SizeRow("All", name, scale, scale.anchor_range, commands, self._scaling(scale)),
                )
                layout.addWidget(self.rows[scale.prefix])
            for name in sizes:
                title, ends = name.removeprefix(scale.prefix), (scale.least, scale.most)
                self._add(name, name, SizeRow(title, f"--{name}", scale, ends, commands, self._setting(name)))
                layout.addWidget(self.rows[name])
        self.setLayout(column(layout, STRETCH))

    def _add(self, key: str, token: str, made: SizeRow) -> None:
        self.rows[key], self._shown[made] = made, token

    def show_theme(self, theme: Theme, scheme: Scheme) -> None:
        self._scheme = scheme
        sizes = _sizes(theme, scheme, "")
        for shown, name in self._shown.items():
            shown.show_value(sizes.get(name, 0))

    def _setting(self, name: str) -> Callable[[float], ThemeEdit]:
        return lambda value: lambda theme: set_token(theme, self._scheme, name, value)

    def _scaling(self, scale: Scale) -> Callable[[float], ThemeEdit]:
        def sizes(theme: Theme, value: float) -> Mapping[str, float]:
            now = _sizes(theme, self._scheme, scale.prefix)
            # Square corners have no proportions to keep, so they take those of the stock theme.
            shape = now if now[scale.anchor] else _sizes(shipped_theme(), "dark", scale.prefix)
            factor = value / shape[scale.anchor]
            return {
                name: round(size * factor / scale.step) * scale.step
                for name, size in shape.items()
                if name in now
            }

        return lambda value: (
            lambda theme: set_tokens(theme, [(self._scheme, *each) for each in sizes(theme, value).items()])
        )


class FontChoice(QWidget):
    def __init__(self, commands: ThemeCommands) -> None:
        super().__init__()
        self._commands, self._shown = commands, ""
        self.box = named(Combo(editable=True), "Font")
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.addItems(list(_STACKS))
        self.box.insertSeparator(len(_STACKS))
        families = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
        self.box.addItems(list(dict.fromkeys(name.partition(" [")[0] for name in families if name[0] != ".")))
        self.box.textActivated.connect(self.choose)
        if field := self.box.lineEdit():
            field.editingFinished.connect(lambda: self.choose(self.box.currentText()))
        note = label(
            "Readers who lack this font see their system's. Drop its file on the window to embed it.",
            "muted",
            wrap=True,
        )
        self.setLayout(column(label("FONT", "heading"), self.box, note, margins=(2, 2, 0, 0), gap=6))

    def show_theme(self, theme: Theme, scheme: Scheme) -> None:
        token = theme.tokens[scheme].get(FONT)
        self.setVisible(token is not None)
        stack = tuple(font_names(token.own_css)) if token else ()
        title = next((title for title, own in _STACKS.items() if own == stack), ", ".join(stack[:1]))
        self._shown = "From the host" if token and token.from_host else title
        self.box.setEditText(self._shown)

    def choose(self, text: str) -> None:
        if (names := font_names(text)) and text != self._shown:
            stack = _STACKS.get(text) or with_fallbacks(names, _STACKS["System"])
            self._commands.commit(
                f"Set the font to {text}", lambda theme: set_token(theme, None, FONT, stack)
            )
        self.box.setEditText(self._shown)
