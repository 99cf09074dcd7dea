"""The tools of the server that the Server window is connected to, for the rest of the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from designer.live.connection import Connection
    from designer.live.tools import Tool


class LiveTools(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.connection: Connection | None = None
        self.tools: dict[str, Tool] = {}

    def offer(self, connection: "Connection | None", tools: "list[Tool]") -> None:
        self.tools = {tool.name: tool for tool in tools}
        if connection is not self.connection:
            self.connection = connection
            self.changed.emit()
