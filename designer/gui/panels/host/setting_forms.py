"""The dialogs for locale, time zone and size, and for a real chat server."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox

from designer.base.errors import DesignerError
from designer.base.limits import MAX_WIDTH, MIN_WIDTH
from designer.gui.controls.dialogs import Form, ask_text
from designer.gui.controls.widgets import label, named
from designer.gui.shell import Shell
from designer.host.setting import Setting, checked, time_zones

_LOCALES = ("en-US", "en-GB", "de-DE", "fr-FR", "es-ES", "pt-BR", "hi-IN", "ja-JP", "zh-CN", "ar-EG", "he-IL")
_MIN_HEIGHT, _MAX_HEIGHT = 100, 20_000


def ask_setting(shell: Shell, change: Callable[..., None]) -> None:
    now = shell.workspace.view.setting
    locale, zone = _choice("Locale", _LOCALES, now.locale), _choice("Time zone", time_zones(), now.time_zone)
    width, height = _cap("Widest", MAX_WIDTH, now.max_width), _cap("Highest", _MAX_HEIGHT, now.max_height)
    table = QFormLayout(horizontalSpacing=16, verticalSpacing=8)
    for control in (locale, zone, width, height):
        table.addRow(control.accessibleName(), control)

    def submit() -> None:
        chosen = checked(Setting(locale.currentText().strip(), zone.currentText().strip()))
        if 0 < width.value() < MIN_WIDTH or 0 < height.value() < _MIN_HEIGHT:
            raise DesignerError(f"A pane is at least {MIN_WIDTH} px wide and {_MIN_HEIGHT} px high.")
        change(
            locale=chosen.locale,
            time_zone=chosen.time_zone,
            max_width=width.value(),
            max_height=height.value(),
        )

    about = label("What the host tells the app. It lasts until you close the window.", "muted", wrap=True)
    Form(shell.window, "Locale, time zone and size", "Set", about, table, submit=submit).open()


def _choice(name: str, values: Iterable[str], current: str) -> QComboBox:
    box = named(QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert), name)
    box.addItems(["", *values])
    box.setCurrentText(current)
    if (field := box.lineEdit()) and (completer := box.completer()):
        field.setPlaceholderText("The project’s, else this computer’s")
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
    return box


def _cap(name: str, most: int, current: int) -> QSpinBox:
    box = QSpinBox(suffix=" px", maximum=most, singleStep=20, value=current)
    box.setSpecialValueText("The host’s own")
    return named(box, name)


def ask_chat_server(shell: Shell, change: Callable[..., None]) -> None:
    content = shell.workspace.content
    own = str(content.app.options.get("server_url", "")) if content.app else ""

    def use(text: str) -> None:
        url = QUrl(text)
        if text and not (url.scheme() in ("http", "https") and url.host()):
            raise DesignerError("Type an address that starts with http:// or https://.")
        if url.userInfo() or url.hasQuery() or url.hasFragment():
            raise DesignerError("Type the server’s address alone, with no password and no query.")
        change(chat_server=text)

    about = (
        "What you type in the page is sent to this server’s /chat route. "
        "Leave it empty to go back to the scripted conversation."
    )
    ask_text(shell.window, "Chat server", about, "Connect", content.setting.chat_server or own, use)
