"""The engine's page: it opens nothing by itself, and reports the console."""

import time
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile, QWebEngineSettings

from designer.web.engine.console import with_own_place
from designer.web.engine.documents import BOARD_URL, frame_scripts
from designer.web.engine.scheme import Gate, NoNetwork, SchemeHandler, Server
from designer.web.engine.startup import SCHEME

# For each pane. Errors are counted apart, so that chatter cannot hide one.
MAX_LINES_A_SECOND = 200
_FLOOD = f"More than {MAX_LINES_A_SECOND} console lines in a second; the rest are dropped."
_LEVELS = {
    QWebEnginePage.JavaScriptConsoleMessageLevel.WarningMessageLevel: "warning",
    QWebEnginePage.JavaScriptConsoleMessageLevel.ErrorMessageLevel: "error",
}


def delete_now(doomed: QObject) -> None:
    doomed.deleteLater()
    QCoreApplication.sendPostedEvents(doomed, QEvent.Type.DeferredDelete)


class BoardPage(QWebEnginePage):
    # Level, text, line and the script's URL.
    console = Signal(str, str, int, str)

    def __init__(self, respond: Server, gate: Gate) -> None:
        # A profile with no name keeps nothing on disk.
        profile = QWebEngineProfile()
        profile.installUrlSchemeHandler(SCHEME.encode(), SchemeHandler(respond, profile))
        wall = NoNetwork(gate, profile)
        profile.setUrlRequestInterceptor(wall)
        profile.setPersistentPermissionsPolicy(QWebEngineProfile.PersistentPermissionsPolicy.AskEveryTime)
        profile.scripts().insert(frame_scripts())
        super().__init__(profile)
        # PySide6 6.12 lets go of an interceptor that nothing else holds, parent or no parent.
        self._profile, self._wall = profile, wall
        self._second = 0
        self._lines: Counter[tuple[str, bool]] = Counter()
        self._flooded: set[str] = set()
        attribute = QWebEngineSettings.WebAttribute
        for unwanted in (
            attribute.FocusOnNavigationEnabled,
            attribute.JavascriptCanOpenWindows,
            attribute.NavigateOnDropEnabled,
            attribute.ErrorPageEnabled,
            attribute.PdfViewerEnabled,
        ):
            self.settings().setAttribute(unwanted, False)
        self.settings().setUnknownUrlSchemePolicy(
            QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        )

    def dispose(self) -> None:
        """Qt wants a page deleted before its profile."""
        profile = self._profile
        self.blockSignals(True)
        delete_now(self)
        delete_now(profile)

    def javaScriptConsoleMessage(
        self, level: QWebEnginePage.JavaScriptConsoleMessageLevel, message: str, line: int, source: str
    ) -> None:
        message, line, source = with_own_place(message, line, source)
        if (second := int(time.monotonic())) != self._second:
            self._second = second
            self._lines.clear()
        kind = _LEVELS.get(level, "info")
        speaker = (source.partition("//")[2].partition("/")[0], kind == "error")
        self._lines[speaker] += 1
        if self._lines[speaker] <= MAX_LINES_A_SECOND:
            self.console.emit(kind, message, line, source)
        elif source not in self._flooded:
            self._flooded.add(source)
            self.console.emit("warning", _FLOOD, line, source)

    def acceptNavigationRequest(
        self, url: QUrl | str, _type: QWebEnginePage.NavigationType, is_main_frame: bool
    ) -> bool:
        url = QUrl(url)
        # A frame's address on the web still has to pass the policy and the interceptor.
        return (
            url == QUrl(BOARD_URL)
            if is_main_frame
            else url.scheme() in (SCHEME, "about", "data", "blob", "http", "https")
        )

    def chooseFiles(
        self, _mode: QWebEnginePage.FileSelectionMode, _old: Sequence[str], _types: Sequence[str]
    ) -> list[str]:
        return []
