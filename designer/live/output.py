"""What a server prints outside the protocol."""

import os
import re
import threading
from collections import deque
from typing import TextIO

from designer.live.process_supervisor import EXIT_MARK

_KEPT_LINES = 200
_LONGEST_LINE = 65_536
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Without the codes that would colour or rewrite a terminal."""
    return _CONTROL.sub("", text)


class Output:
    def __init__(self) -> None:
        self.stderr: deque[str] = deque(maxlen=_KEPT_LINES)
        # The first lines on stdout that were no MCP messages.
        self.rubbish: list[str] = []
        self.exit_status: int | None = None
        self._reader: threading.Thread | None = None

    def open_pipe(self) -> TextIO:
        """The server's stderr. It is always drained, so that a talkative server never blocks."""
        # How an earlier attempt ended says nothing of this one.
        self.wait_for_end()
        self.exit_status = None
        source, sink = os.pipe()
        self._reader = threading.Thread(target=self._drain, args=(source,), daemon=True)
        self._reader.start()
        return os.fdopen(sink, "w")

    def wait_for_end(self) -> None:
        if self._reader:
            self._reader.join(1)

    def _drain(self, source: int) -> None:
        with os.fdopen(source, encoding="utf-8", errors="replace") as stream:
            while line := stream.readline(_LONGEST_LINE):
                if ended := re.fullmatch(rf"{EXIT_MARK}(-?\d+)\n", line):
                    self.exit_status = int(ended[1])
                elif line.strip():
                    self.stderr.append(printable(line.rstrip()))
