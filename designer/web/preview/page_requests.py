"""Turns what an app asks of the engine itself, a device or a new tab, into questions for the user."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWebEngineCore import QWebEngineNewWindowRequest, QWebEnginePage, QWebEnginePermission

from designer.host.downloads import is_web_link
from designer.host.events import ConsentRequest, OpenLink, Refusal, UseDevice
from designer.host.sandbox import permissions_of
from designer.web.engine.network import address_of
from designer.web.preview.host_effects import ConsentPrompt, decision

if TYPE_CHECKING:
    from designer.web.preview.board import Board

_Type = QWebEnginePermission.PermissionType
# Each with the permissions that the resource must have declared.
_DEVICES = {
    _Type.MediaVideoCapture: ("the camera", {"camera"}),
    _Type.MediaAudioCapture: ("the microphone", {"microphone"}),
    _Type.MediaAudioVideoCapture: ("the camera and the microphone", {"camera", "microphone"}),
    _Type.Geolocation: ("your location", {"geolocation"}),
    _Type.ClipboardReadWrite: ("the clipboard", {"clipboardWrite"}),
}


class PageRequests(QObject):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self._board = board

    def listen_to(self, page: QWebEnginePage) -> None:
        page.permissionRequested.connect(self._ask_for_device)
        page.newWindowRequested.connect(self._ask_for_tab)
        page.profile().downloadRequested.connect(self._refuse_download)

    def _ask_for_device(self, permission: QWebEnginePermission) -> None:
        declared = {name for pane in self._board.panes.values() for name in permissions_of(pane.scene)}
        what, needed = _DEVICES.get(permission.permissionType(), ("", set()))
        # The signal's own object is gone by the time that the user answers.
        kept = QWebEnginePermission(permission)
        if what and needed <= declared:
            self._ask(UseDevice(what), lambda agreed: kept.grant() if agreed else kept.deny())
        else:
            kept.deny()

    def _ask_for_tab(self, request: QWebEngineNewWindowRequest) -> None:
        """Only a sandbox that allows pop-ups lets a link come this far."""
        if self._board.panes and is_web_link(url := address_of(request.requestedUrl())):
            self._ask(OpenLink(url), lambda _agreed: None)

    def _refuse_download(self, _request: object) -> None:
        """The engine drops a download that nobody accepts at once, and would not say so."""
        if pane := next(iter(self._board.panes.values()), None):
            self._board.announce(
                Refusal("a plain download link is not saved; send ui/download-file"), pane.scene
            )

    def _ask(self, request: ConsentRequest, decide: Callable[[bool], None]) -> None:
        # The engine does not say which frame asks, but all panes run the same app.
        scene = next(iter(self._board.panes.values())).scene

        def answer(agreed: bool) -> None:
            self._board.traffic.emit(decision(request, agreed), scene)
            decide(agreed)

        self._board.ask_user(ConsentPrompt(scene, request, answer))
