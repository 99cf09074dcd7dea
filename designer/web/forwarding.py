"""Answers the requests of a board's apps from a live server, whose answers come on another thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from designer.host.scene import Scene
from designer.live.pull import Forward
from designer.live.tools import Json
from designer.web.offscreen.headless import HeadlessBrowser

T = TypeVar("T")
# In seconds: the silence that ends an app's loading, and the longest that one which keeps polling is heard.
_QUIET, _LONGEST = 1.2, 10


class GuiThreadDispatcher(QObject):
    """Brings a finished future to the GUI thread, for as long as its parent lives."""

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def when_done(self, future: Future[T], use: Callable[[Future[T]], object]) -> None:
        def send(done: Future[T]) -> None:
            with suppress(RuntimeError):
                self._finished.emit(use, done)

        future.add_done_callback(send)

    def reply_with(self, answer: Future[Json], reply: Callable[..., None]) -> None:
        def use(done: Future[Json]) -> None:
            if error := done.exception():
                # The server's stderr is for the designer, not for the app.
                reply(None, error=str(error).partition("\n")[0])
            else:
                reply(done.result())

        self.when_done(answer, use)

    def _deliver(self, use: Callable[[Future[Any]], object], done: Future[Any]) -> None:
        use(done)


def load_until_quiet(browser: HeadlessBrowser, scene: Scene, forward: Forward) -> None:
    dispatcher = GuiThreadDispatcher(browser.board)
    answers: list[Future[Json]] = []
    last_heard = 0.0

    def respond(_scene: Scene, method: str, params: Json, reply: Callable[..., None]) -> None:
        nonlocal last_heard
        last_heard = time.monotonic()
        answers.append(forward(method, params))
        dispatcher.reply_with(answers[-1], reply)

    browser.board.responder = respond
    list(browser.observe([scene]))
    loaded = last_heard = time.monotonic()
    while (now := time.monotonic()) < min(last_heard + _QUIET, loaded + _LONGEST):
        browser.process_events()
        if not all(answer.done() for answer in answers):
            last_heard = now
    browser.board.show([])
    for answer in answers:
        answer.exception()
