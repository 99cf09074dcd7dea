"""Menus that are made from plain entries as they open."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from designer.gui.controls.binding.rows import attempt
from designer.gui.controls.widgets import menu_text, plain_tip

_MAX_TEXT, _MAX_HINT = 44, 22


@dataclass(frozen=True)
class Item:
    """With nothing to run and no submenu it is a heading, and with no text a line."""

    text: str = ""
    run: Callable[[], object] | None = None
    submenu: "Items | None" = None
    hint: str = ""
    checked: bool = False
    icon: QIcon | None = None
    tip: str = ""


Items = Callable[[], Iterable[Item]]
LINE = Item()


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _fill(menu: QMenu, owner: QWidget, items: Items) -> None:
    if not menu.isEmpty():
        return
    menu.setToolTipsVisible(True)
    for item in items():
        text = menu_text(shortened(item.text, _MAX_TEXT))
        if item.submenu:
            inner = menu.addMenu(text)
            inner.aboutToShow.connect(partial(_fill, inner, owner, item.submenu))
        elif not text:
            menu.addSeparator()
        else:
            action = menu.addAction(
                text + (f"\t{menu_text(shortened(item.hint, _MAX_HINT))}" * bool(item.hint))
            )
            action.setEnabled(item.run is not None)
            action.setCheckable(item.checked)
            action.setChecked(item.checked)
            action.setToolTip(plain_tip(item.tip))
            if item.icon:
                action.setIcon(item.icon)
            if item.run:
                action.triggered.connect(lambda _=False, run=item.run: attempt(owner, run))
            if item.checked:
                menu.setActiveAction(action)


def open_menu(owner: QWidget, items: Items, at: QPoint | None = None) -> None:
    """Beneath its owner, in whose row a mistake is shown."""
    menu = QMenu(owner.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    _fill(menu, owner, items)
    if menu.activeAction() is None:
        usable = (each for each in menu.actions() if each.isEnabled() and each.text())
        # Making a submenu's entry active would open it.
        if (first := next(usable, None)) and not first.menu():
            menu.setActiveAction(first)
    menu.setMinimumWidth(0 if at else owner.width())
    menu.popup(at or owner.mapToGlobal(owner.rect().bottomLeft() + QPoint(0, 3)))
