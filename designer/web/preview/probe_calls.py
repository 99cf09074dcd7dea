"""Asks a pane's probes, which are scripts that are loaded into its isolated world on first use."""

import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWebEngineCore import QWebEngineFrame, QWebEngineScript

from designer.web.engine.documents import probe_script

FrameFinder = Callable[[str], QWebEngineFrame | None]
ISOLATED_WORLD = QWebEngineScript.ScriptWorldId.ApplicationWorld.value
_ids = itertools.count(1)


@dataclass(frozen=True)
class ProbeResult:
    value: Any = None
    # Why there is no value.
    error: str | None = None


class ProbeCalls:
    def __init__(self, send: Callable[..., None], proxy_frame: Callable[[], QWebEngineFrame | None]) -> None:
        self.proxy_frame = proxy_frame
        self._send = send
        self._waiting: dict[int, Callable[[ProbeResult], object]] = {}

    def ask(
        self, probe: str, name: str, args: Any = None, then: Callable[[ProbeResult], object] | None = None
    ) -> None:
        """Runs the function `name` of pages/probes/PROBE.js on the app that the pane shows."""
        number = next(_ids)
        self._send("ask", id=number, probe=probe, name=name, args=args)
        if then:
            self._waiting[number] = then

    def take(self, event: dict[str, Any]) -> None:
        """The page asks for a probe that it lacks, since only then is its frame sure to be there."""
        if probe := event.get("lacks"):
            if frame := self.proxy_frame():
                frame.runJavaScript(probe_script(probe), ISOLATED_WORLD, lambda _: None)
        elif then := self._waiting.pop(event["id"], None):
            then(ProbeResult(json.loads(event.get("json", "null")), event.get("error")))

    def abandon(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for then in waiting.values():
            then(ProbeResult(error="the app was stopped"))
