"""The engine's page: it opens nothing, asks nothing, and reports the console."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile, QWebEngineSettings

from designer.web.documents import BOARD_URL, pane_script
from designer.web.scheme import NoNetwork, Responder, SchemeHandler
from designer.web.startup import SCHEME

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

    def __init__(self, respond: Responder) -> None:
        # A profile with no name keeps nothing on disk.
        profile = QWebEngineProfile()
        profile.installUrlSchemeHandler(SCHEME.encode(), SchemeHandler(respond, profile))
        profile.setUrlRequestInterceptor(NoNetwork(profile))
        profile.scripts().insert(pane_script())
        super().__init__(profile)
        self._profile = profile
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
        self.permissionRequested.connect(lambda permission: permission.deny())

    def dispose(self) -> None:
        """Qt wants a page deleted before its profile."""
        profile = self._profile
        self.blockSignals(True)
        delete_now(self)
        delete_now(profile)

    def javaScriptConsoleMessage(
        self, level: QWebEnginePage.JavaScriptConsoleMessageLevel, message: str, line: int, source: str
    ) -> None:
        self.console.emit(_LEVELS.get(level, "info"), message, line, source)

    def acceptNavigationRequest(
        self, url: QUrl | str, _type: QWebEnginePage.NavigationType, is_main_frame: bool
    ) -> bool:
        url = QUrl(url)
        return url == QUrl(BOARD_URL) if is_main_frame else url.scheme() in (SCHEME, "about")

    def chooseFiles(
        self, _mode: QWebEnginePage.FileSelectionMode, _old: Sequence[str], _types: Sequence[str]
    ) -> list[str]:
        return []
