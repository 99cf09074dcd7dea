"""Gives the canvas's commands their keys while a layout has the focus, ahead of the window's own."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from designer.gui.panels.canvas.commands import CanvasCommands
from designer.gui.panels.canvas.surface import Surface
from designer.gui.shell import Shell

_Type, _Modifier = QEvent.Type, Qt.KeyboardModifier
_DRAG_DISTANCE = 16


class CanvasKeys(QObject):
    def __init__(self, shell: Shell, surface: Surface, commands: CanvasCommands) -> None:
        super().__init__(shell.window)
        self.layers: QWidget | None = None
        self._window, self._workspace = shell.window, shell.workspace
        self._surface, self._commands = surface, commands
        self._pressed: QPointF | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (_Type.ShortcutOverride, _Type.KeyPress) and isinstance(event, QKeyEvent):
            if action := self._action_for(watched, event):
                event.accept()
                if kind == _Type.KeyPress:
                    action.trigger()
                return True
        elif isinstance(event, QMouseEvent) and self._is_inspecting(watched):
            self._offer_layout(event)
        return False

    def _is_inspecting(self, watched: QObject) -> bool:
        return self._workspace.inspection.picking and watched is self._workspace.board.view.focusProxy()

    def _action_for(self, watched: QObject, event: QKeyEvent) -> QAction | None:
        commands, on_board = self._commands, watched is self._workspace.board.view.focusProxy()
        # In a box, or over a template's text.
        is_typing = isinstance(watched, QWidget) and watched.testAttribute(
            Qt.WidgetAttribute.WA_InputMethodEnabled
        )
        pasting = [] if is_typing else [commands.paste]
        if self._workspace.layout.file is None:
            picked = self._is_inspecting(watched) and self._workspace.inspection.element and not is_typing
            actions = [*(commands.structural if picked else ()), *pasting]
        elif watched is self.layers:
            actions = [*commands.anywhere, *commands.when_focused]
        elif not self._surface.active or self._surface.typing:
            actions = []
        elif on_board:
            actions = [*commands.anywhere, *commands.when_focused, *commands.steps]
        else:
            actions = commands.anywhere if isinstance(watched, QAbstractButton) else pasting
        keys = QKeySequence(event.key() | (event.modifiers() & ~_Modifier.KeypadModifier).value)
        # On many keyboards a bracket takes Shift or AltGr.
        if event.text() in tuple("[]{}"):
            keys = QKeySequence(event.text())
        return next((one for one in actions if one.isEnabled() and keys in one.shortcuts()), None)

    def _offer_layout(self, event: QMouseEvent) -> None:
        """A template's parts cannot be moved. Whoever tries learns what to do."""
        if event.type() == _Type.MouseButtonPress:
            self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        elif event.type() == _Type.MouseButtonRelease and self._commands.free.isEnabled():
            if event.button() == Qt.MouseButton.RightButton:
                self._commands.show_menu()
            elif self._pressed and (event.position() - self._pressed).manhattanLength() > _DRAG_DISTANCE:
                self._workspace.layout.needs_layout.emit()
