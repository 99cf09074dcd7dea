"""The Theme tab: which theme, the brand colour, and pages of colours, sizes and type."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QScrollArea, QStackedWidget, QWidget

from designer.base.errors import DesignerError
from designer.gui.controls.colour_picker import SwatchButton
from designer.gui.controls.inputs import Combo
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, frame, label, named, row, segments
from designer.gui.panels.theme_tab import sizes
from designer.gui.panels.theme_tab.colours import Colours
from designer.gui.panels.theme_tab.commands import ThemeCommands
from designer.gui.shell import Shell
from designer.theme.accent import has_accent_roles
from designer.theme.model import SCHEMES, Theme
from designer.theme.palette import verdict
from designer.theme.shipped import shipped_names, theme_title

_SECTIONS = ("Colour", "Shape", "Type")
_PLAIN = "Plain HTML has no theme. Inspect an element to edit the file's own variables."
_BROKEN = "The theme's files cannot be read. Mend them, or choose a theme above."


class ThemePage(QWidget):
    def __init__(self, shell: Shell, commands: ThemeCommands) -> None:
        super().__init__()
        self.commands, self._shell, self._workspace = commands, shell, shell.workspace
        self._built_for: object = None
        self._pages = QStackedWidget()
        self.sections = self._choices(
            {title: partial(self._pages.setCurrentIndex, at) for at, title in enumerate(_SECTIONS)}
        )
        self.schemes = self._choices(
            {each.capitalize(): partial(self._workspace.set_view, scheme=each) for each in SCHEMES}
        )
        self.sections[_SECTIONS[0]].setChecked(True)
        self._areas = [named(QScrollArea(widgetResizable=True), title) for title in _SECTIONS]
        for area in self._areas:
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._pages.addWidget(area)
        self.verdict, self._absence = ElidedLabel(kind="muted"), label(kind="muted", wrap=True)
        self._absence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._top = self._theme_row()
        switches = row(segments(self.sections.values()), STRETCH, segments(self.schemes.values()), gap=2)
        self._body = frame(
            column(self._brand_card(), self._scheme_row(), switches, self._pages, self.verdict, gap=10)
        )
        self.setLayout(column(self._top, self._absence, self._body, margins=(0, 2, 0, 2), gap=10))
        self._workspace.view_changed.connect(self._follow)

    def _choices(self, runs: dict[str, partial[None]]) -> dict[str, QAction]:
        group = QActionGroup(self)
        actions = {title: group.addAction(QAction(title, self, checkable=True)) for title in runs}
        group.triggered.connect(lambda action: runs[action.text()]())
        return actions

    def _theme_row(self) -> QWidget:
        self.themes = named(Combo(), "Theme")
        for name in shipped_names():
            self.themes.addItem(theme_title(name), name)
        self.themes.activated.connect(lambda at: self.commands.use(self.themes.itemData(at)))
        take, give = (
            named(QPushButton("Import"), "Import a theme"),
            named(QPushButton("Export"), "Export the theme"),
        )
        take.setToolTip("W3C design tokens, a Tokens Studio export or CSS variables")
        take.clicked.connect(self.commands.ask_import)
        forms = QMenu(give)
        forms.addAction("As a token file…", partial(self.commands.ask_export, ".tokens.json"))
        forms.addAction("As CSS…", partial(self.commands.ask_export, ".css"))
        give.setMenu(forms)
        return frame(column(self.themes, row(take, give, gap=6), gap=6))

    def _scheme_row(self) -> QWidget:
        choice = self.default_scheme = named(Combo(), "Default scheme")
        for scheme in SCHEMES:
            choice.addItem(scheme.capitalize(), scheme)
        choice.setToolTip("What apps show where the host names no scheme, and what the review page opens in")
        choice.activated.connect(lambda at: self.commands.set_default_scheme(SCHEMES[at]))
        return frame(row(label("Default scheme", "muted"), STRETCH, choice, gap=6))

    def _brand_card(self) -> QWidget:
        self.brand, self.brand_text = SwatchButton("Brand colour"), named(QLineEdit(), "Brand colour as text")
        self.brand.moved.connect(lambda colour: self.commands.preview(self.commands.deriving(colour)))
        self.brand.done.connect(self.commands.derive)
        self.brand_text.returnPressed.connect(self._derive_typed)
        derive = named(QPushButton("Derive"), "Derive the theme from the brand colour")
        derive.setToolTip("Make every colour of both schemes from this one, so that all pairs pass")
        derive.clicked.connect(self._derive_typed)
        controls = row(self.brand, self.brand_text, derive, gap=6)
        return frame(
            column(
                label("A whole theme from one brand colour", "muted"),
                controls,
                margins=(10, 8, 10, 10),
                gap=6,
            ),
            "card",
        )

    def _derive_typed(self) -> None:
        try:
            self.brand_text.setModified(False)
            self.commands.derive_typed(self.brand_text.text())
        except DesignerError as error:
            self._shell.notify(str(error))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        content, scheme = self._workspace.content, self._workspace.view.scheme
        theme = content.theme
        self._top.setVisible(not content.project.plain)
        self._body.setVisible(theme is not None)
        self._absence.setVisible(theme is None)
        self._absence.setText(_PLAIN if content.project.plain else _BROKEN)
        self.themes.setPlaceholderText(theme.name if theme else "Choose a theme")
        self.themes.setCurrentIndex(self.themes.findData(theme.name) if theme else -1)
        self.themes.update()
        if theme is None:
            return
        self._build(theme)
        self.schemes[scheme.capitalize()].setChecked(True)
        for part in (self.colours, self.shape, self.type, self.font_choice):
            part.show_theme(theme, scheme)
        self.verdict.setText(verdict(theme))
        self.default_scheme.setCurrentIndex(self.default_scheme.findData(content.project.scheme))
        # In a theme from the first release, the tint holds the brand colour where the accent had to move.
        light = theme.colours("light")
        if brand := (None if has_accent_roles(theme) else light.get("accent-subtle")) or light.get("accent"):
            self.brand.set_colour(brand.with_alpha(1))
            if not self.brand_text.isModified():
                self.brand_text.setText(brand.hex)

    def _build(self, theme: Theme) -> None:
        """Controls are made again only when the set of tokens changes, so that a drag keeps its own."""
        tokens = {(token.name, token.kind) for token in theme.tokens["dark"].values()}
        if tokens == self._built_for:
            return
        self._built_for, commands = tokens, self.commands
        self.colours, self.font_choice = (
            Colours(theme, commands, self._shell.chrome),
            sizes.FontChoice(commands),
        )
        self.shape = sizes.Sizes(theme, commands, sizes.SPACING, sizes.RADII)
        self.type = sizes.Sizes(
            theme, commands, sizes.TYPE_SIZES, sizes.WEIGHTS, sizes.TRACKING, first=self.font_choice
        )
        for area, page in zip(self._areas, (self.colours, self.shape, self.type), strict=True):
            if old := area.takeWidget():
                old.deleteLater()
            page.setContentsMargins(0, 0, 2, 0)
            area.setWidget(page)
