"""The host's side of LocalBosses, which has no handshake and no replies."""

from typing import Any

from designer.host.scene import Scene

Message = dict[str, Any]

DATA_MESSAGE = "mcp_app_data"


class LocalBosses:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def receive(self, message: Any) -> list[Message]:
        is_action = isinstance(message, dict) and message.get("type") == "mcp_app_action"
        return self.deliver() if is_action and message.get("action") == "refresh" else []

    def begin_call(self) -> list[Message]:
        return [{"type": "user_message_sent"}]

    def deliver(self) -> list[Message]:
        return [{"type": DATA_MESSAGE, "data": self.scene.data}] if self.scene.has_data else []
