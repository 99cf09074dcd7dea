"""Sends a view the events of a mouse and a keyboard, which a page cannot tell from a user's."""

import itertools

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

# Far apart, so that two clicks are never a double click.
_times = itertools.count(1000, 5000)
_NONE = Qt.KeyboardModifier.NoModifier
# The web's names for keys, where Qt has others.
_QT_NAMES = {"Enter": "Return", "Control": "Ctrl", "PageUp": "PgUp", "PageDown": "PgDown", " ": "Space"}
_TEXTS = {Qt.Key.Key_Return: "\r", Qt.Key.Key_Tab: "\t", Qt.Key.Key_Space: " "}

Key = tuple[Qt.Key, Qt.KeyboardModifier, str]


class _ShortcutBlocker(QObject):
    """Keeps the keys sent from here from a window's shortcuts, also when the page hands one back unused."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.timestamps: set[int] = set()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.timestamp() in self.timestamps:
            event.accept()
            return True
        return False


def _send(view: QWidget, event: QInputEvent) -> None:
    event.setTimestamp(next(_times))
    if event.type() == QEvent.Type.KeyPress and not view.isWindow():
        window, direct = view.window(), Qt.FindChildOption.FindDirectChildrenOnly
        blocker = window.findChild(_ShortcutBlocker, options=direct) or _ShortcutBlocker(window)
        blocker.timestamps.add(event.timestamp())
    QCoreApplication.sendEvent(view.focusProxy() or view, event)


def click(view: QWidget, point: QPointF) -> None:
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    for kind, button, held in (
        (QEvent.Type.MouseMove, none, none),
        (QEvent.Type.MouseButtonPress, left, left),
        (QEvent.Type.MouseButtonRelease, left, none),
    ):
        _send(view, QMouseEvent(kind, point, view.mapToGlobal(point), button, held, _NONE))


def move_away(view: QWidget) -> None:
    point, none = QPointF(-50, -50), Qt.MouseButton.NoButton
    _send(view, QMouseEvent(QEvent.Type.MouseMove, point, view.mapToGlobal(point), none, none, _NONE))


def key_named(name: str) -> Key | None:
    """For a name such as Enter, ArrowDown, a or Shift+Tab."""
    if len(name) == 1:
        return keys_for(name)[0]
    if name == "Shift":
        return Qt.Key.Key_Shift, _NONE, ""
    parts = [_QT_NAMES.get(part, part.removeprefix("Arrow")) for part in name.split("+")]
    sequence = QKeySequence("+".join(parts))
    if sequence.count() != 1 or (key := sequence[0].key()) == Qt.Key.Key_unknown:  # type: ignore[index]
        return None
    return key, sequence[0].keyboardModifiers(), _TEXTS.get(key, "")  # type: ignore[index]


def keys_for(text: str) -> list[Key]:
    """Those that type `text` over a selection."""

    def key(letter: str) -> Key:
        if letter == "\n":
            return Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier, "\r"
        is_plain = letter.isascii() and letter.isprintable()
        return Qt.Key(ord(letter.upper())) if is_plain else Qt.Key.Key_unknown, _NONE, letter

    return list(map(key, text)) or [(Qt.Key.Key_Backspace, _NONE, "")]


def press(view: QWidget, key: Key) -> None:
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        _send(view, QKeyEvent(kind, *key))
