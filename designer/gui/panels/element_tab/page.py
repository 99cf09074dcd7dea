"""The Element tab."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QScrollArea, QToolButton, QWidget

from designer.base.errors import DesignerError
from designer.gui.controls.inputs import Combo
from designer.gui.controls.widgets import (
    STRETCH,
    ActionButton,
    ElidedLabel,
    column,
    frame,
    icon_button,
    label,
    named,
    row,
    segments,
)
from designer.gui.panels.element_tab.contrast_card import ContrastCard
from designer.gui.panels.element_tab.rows import PropertyRow
from designer.gui.panels.element_tab.variables import VariableList
from designer.gui.shell import Shell
from designer.styling.element import COLOUR_PROPERTIES, Element, Value
from designer.styling.own_rules import NARROW_BELOW
from designer.styling.restyle import Scope, Target, restyle, tokens_for
from designer.styling.sources import AppStyleSheets, DeclarationSpan
from designer.theme.colour import Colour
from designer.theme.model import Token
from designer.theme.nearest import nearest_meeting
from designer.theme.needs import Need, behind, on_surfaces, token_needs

_SECTIONS = {
    "COLOUR": {"color": "Text", "background-color": "Fill", "fill": "Fill", "stroke": "Stroke"},
    "TYPE": {"font-size": "Size", "font-weight": "Weight"},
    "SPACING": {
        "padding-block": "Padding Y",
        "padding-inline": "Padding X",
        "gap": "Gap",
        "margin-top": "Above",
    },
    "BORDER": {"border-radius": "Radius", "border-width": "Width", "border-color": "Line"},
}
# The title and the meaning in a project, then in plain HTML.
_SCOPES: dict[Scope, tuple[str, str, str, str]] = {
    "token": (
        "Token",
        "The token, in every app. A value with no token changes in this app.",
        "Variable",
        "The custom property, wherever it is used.",
    ),
    "app": ("This app", "This kind of element, at all widths:", "This rule", "The declaration that sets it."),
    "narrow": ("Narrow only", f"This kind of element, under {NARROW_BELOW} px:", "", ""),
}
_NARROW_PANE = 280


class ElementPage(QScrollArea):
    def __init__(self, shell: Shell, inspect: QAction, tools: Sequence[QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._shell, self._workspace, self._inspection = shell, shell.workspace, shell.workspace.inspection
        self.scope: Scope = "token"
        self._source: DeclarationSpan | None = None
        # The element as it was when a drag began: what the drag does to it must not change the target.
        self._dragged: Target | None = None
        self._name, self._meaning = ElidedLabel(kind="title"), label(kind="muted", wrap=True)
        self.source = named(QPushButton(), "Open the source")
        self.source.setProperty("kind", "token")
        self.source.clicked.connect(self._open_source)
        self.kinds = named(Combo(), "Kind of element")
        self.card = ContrastCard()
        self.card.applied.connect(lambda colour: self._change(self._text_property(), True, colour))
        self.variables = VariableList(self._sources)
        self.variables.edited.connect(self._edit)
        self.rows: dict[str, PropertyRow] = {}
        self._headings = {title: label(title, "heading") for title in _SECTIONS}
        self._selected = frame(self._lay_out_selection(tools))
        about = "Click anything in a pane to see and change its style. Double-click a title or a label to rewrite it."
        self._start = frame(row(ActionButton(inspect), STRETCH))
        self._hint = frame(
            column(
                label("Nothing is selected", "title"),
                label(about, "muted", wrap=True),
                self._start,
                margins=(12, 12, 12, 12),
            ),
            "card",
        )
        # Made when a layout is first shown.
        self.properties: QWidget | None = None
        self._column = column(self._hint, self._selected, self.variables, STRETCH, margins=(0, 4, 2, 8))
        self.setWidget(frame(self._column))
        for signal in (
            self._inspection.changed,
            self._workspace.content_changed,
            self._workspace.layout.changed,
        ):
            signal.connect(self._follow)
        self.set_scope("token")

    def _lay_out_selection(self, tools: Sequence[QAction]) -> QBoxLayout:
        group = QActionGroup(self)
        self.scopes = {scope: group.addAction(QAction(self, checkable=True)) for scope in _SCOPES}
        for scope, action in self.scopes.items():
            action.triggered.connect(lambda _=False, scope=scope: self.set_scope(scope))
        self._scope_strip = segments(self.scopes.values())
        top = row(*map(icon_button, tools), gap=0)
        top.insertWidget(0, self._name, 1)
        layout = column(top, row(self.source, STRETCH), self._scope_strip, self._meaning, self.kinds, gap=3)
        for title, names in _SECTIONS.items():
            self._headings[title].setContentsMargins(0, 8, 0, 0)
            layout.addWidget(self._headings[title])
            for name, caption in names.items():
                made = self.rows[name] = PropertyRow(
                    caption, colour=name in COLOUR_PROPERTIES, needs=partial(self._needs, name)
                )
                made.moved.connect(partial(self._change, name, False))
                made.done.connect(partial(self._change, name, True))
                layout.addWidget(made)
            if title == "COLOUR":
                layout.addWidget(self.card)
        return layout

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._inspection.watch(True)
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._inspection.watch(False)

    def set_scope(self, scope: Scope) -> None:
        self.scope = scope
        self._inspection.measure_narrowest(scope == "narrow")
        view = self._workspace.view
        # Otherwise no pane would show what is changed.
        if scope == "narrow" and view.mode in ("single", "hosts") and view.width >= NARROW_BELOW:
            self._workspace.set_view(width=_NARROW_PANE)
        self._follow()

    def _siblings(self) -> frozenset[Path]:
        return self._workspace.board.siblings

    def _sources(self) -> AppStyleSheets:
        content = self._workspace.content
        assert content.app
        return AppStyleSheets(content.project, content.app, self._siblings())

    def _text_property(self) -> str:
        element = self._inspection.element
        return "fill" if element and "fill" in element.facets else "color"

    def _token(self, element: Element, name: str) -> Token | None:
        theme, variable = self._workspace.content.theme, element.facets[name].variable or ""
        return theme.tokens[self._workspace.view.scheme].get(variable.removeprefix("--")) if theme else None

    def _needs(self, name: str) -> list[Need]:
        element, theme = self._inspection.element, self._workspace.content.theme
        if element is None:
            return []
        token = self._token(element, name) if self.scope == "token" else None
        needs = token_needs(theme, self._workspace.view.scheme, token.name) if theme and token else []
        if element.contrast and name == self._text_property():
            needs += on_surfaces([(element.contrast.backdrop, element.contrast.required)])
        elif element.contrast and name == "background-color":
            needs += behind([(element.contrast.text, element.contrast.required)], element.contrast.ground)
        return needs

    def _follow(self) -> None:
        content = self._workspace.content
        element, plain = self._inspection.element if content.app else None, content.project.plain
        is_layout = self._workspace.layout.file is not None and not self._inspection.picking
        self._show_properties(is_layout)
        element = None if is_layout else element
        self._hint.setVisible(element is None and not is_layout)
        self._start.setVisible(not self._inspection.picking)
        self._selected.setVisible(element is not None)
        self.variables.show_variables(self._inspection.variables if plain and content.app else ())
        if element is None or not self.isVisible():
            return
        if plain and self.scope == "narrow":
            self.scope = "app"
            self._inspection.measure_narrowest(False)
        for (scope, action), control in zip(
            self.scopes.items(), self._scope_strip.findChildren(QToolButton), strict=True
        ):
            action.setText(_SCOPES[scope][2 * plain])
            action.setChecked(scope == self.scope)
            control.setVisible(bool(action.text()))
        self._meaning.setText(_SCOPES[self.scope][2 * plain + 1])
        self._name.setText(element.name)
        if list(element.kinds) != [self.kinds.itemText(index) for index in range(self.kinds.count())]:
            self.kinds.clear()
            self.kinds.addItems(element.kinds)
        self.kinds.setVisible(not plain and self.scope != "token")
        self._show_facets(element)

    def _show_properties(self, shown: bool) -> None:
        if shown and self.properties is None:
            from designer.gui.panels.element_tab.layout.page import PropertiesPage

            self.properties = page = PropertiesPage(self._shell)
            page.turned.connect(lambda: self.verticalScrollBar().setValue(0))
            self._column.insertWidget(0, page)
        if self.properties:
            self.properties.setVisible(shown)

    def _show_facets(self, element: Element) -> None:
        theme, scheme = self._workspace.content.theme, self._workspace.view.scheme
        for title, names in _SECTIONS.items():
            self._headings[title].setVisible(any(name in element.facets for name in names))
        sources = self._sources()
        found = {name: sources.find(facet.origin, facet.names) for name, facet in element.facets.items()}
        for name, made in self.rows.items():
            made.setVisible(name in element.facets)
            if facet := element.facets.get(name):
                value = facet.value
                literal = (
                    (value.hex_with_alpha if value.alpha else "none") if isinstance(value, Colour) else "–"
                )
                tokens = tokens_for(theme, scheme, name, value) if theme else []
                made.show_value(value, facet.variable or literal, tokens, editable=bool(theme or found[name]))
        origins = {name: facet.origin for name, facet in element.facets.items() if not facet.inherited}
        # A rule with a class is the element's own; one without is a reset or a base style.
        own = (found[name] for name, origin in origins.items() if origin and "." in origin.selector)
        self._source = next(filter(None, (*own, *map(found.get, origins), *found.values())), None)
        self.source.setVisible(self._source is not None)
        self.source.setText(self._source.place.replace("&", "&&") if self._source else "")
        self.card.setVisible(element.contrast is not None)
        if contrast := element.contrast:
            name = self._text_property()
            colour = element.facets[name].value
            fails = contrast.ratio < contrast.required and not contrast.uncertain and not self._dragged
            better = (
                nearest_meeting(colour, self._needs(name)) if fails and isinstance(colour, Colour) else None
            )
            self.card.show_contrast(contrast, better if better != colour else None)

    def _open_source(self) -> None:
        if self._source:
            self._shell.commands.source_wanted.emit(self._source.file, self._source.line)

    def _change(self, name: str, final: bool, value: Value | Token) -> None:
        content, element = self._workspace.content, self._inspection.element
        if content.app is None or element is None:
            return
        kind, scheme = max(self.kinds.currentIndex(), 0), self._workspace.view.scheme
        target = self._dragged or Target(
            content.project, content.app, element, scheme, self.scope, kind, self._siblings()
        )
        # The steps of a held arrow key are one undo step.
        run = (element.place, name, self.scope) if isinstance(value, float) and not self._dragged else None
        self._dragged = None if final else target
        self._edit(f"Set {name} of {element.name}", partial(restyle, target, name, value), final, run)
        if final:
            # The panes have shown this value already, and so will not measure anything new.
            self._follow()

    def _edit(
        self, title: str, make: Callable[[], dict[Path, str]], final: bool, run: Hashable = None
    ) -> None:
        edits = self._workspace.edits
        # Each step of a drag starts from the files as they were before it.
        edits.preview({})
        try:
            files = make()
        except DesignerError as error:
            self._shell.notify(f"Nothing was changed: {error.problem.describe(edits.history.root)}.")
            return
        if final:
            edits.apply(title, files, run=run)
        else:
            edits.preview(files)
