"""What comes of an app's messages, beside the replies that go back at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from designer.host.downloads import Download

Message = dict[str, Any]
METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR, RESOURCE_NOT_FOUND = -32601, -32602, -32603, -32002


@dataclass(frozen=True)
class Call:
    """A request from the app. One that came over LocalBosses has no id and takes no reply."""

    method: str
    params: Message
    id: int | str | None = None

    def result(self, result: Mapping[str, Any]) -> list[Message]:
        return [] if self.id is None else [{"jsonrpc": "2.0", "id": self.id, "result": result}]

    def error(self, code: int, text: str) -> list[Message]:
        error = {"code": code, "message": text}
        return [] if self.id is None else [{"jsonrpc": "2.0", "id": self.id, "error": error}]


@dataclass(frozen=True)
class DelayedMessages:
    """Messages to post after `delay` ms. The label names a stage of a playback."""

    delay: int
    messages: list[Message]
    label: str = ""


@dataclass(frozen=True)
class OpenLink:
    url: str


@dataclass(frozen=True)
class SaveFiles:
    files: tuple[Download, ...]


@dataclass(frozen=True)
class UseDevice:
    # In words: "the camera".
    what: str


ConsentRequest = OpenLink | SaveFiles | UseDevice


@dataclass(frozen=True)
class NeedsConsent:
    call: Call
    request: ConsentRequest


@dataclass(frozen=True)
class ChatMessage:
    text: str


@dataclass(frozen=True)
class ModelContext:
    """Replaces what the app told the model before."""

    text: str


@dataclass(frozen=True)
class Navigation:
    app: str
    params: Mapping[str, Any]
    # LocalBosses names the app alone.
    tool: str | None = None
    # Whether the app asked while it was loading, with no action by the user.
    unprompted: bool = False


@dataclass(frozen=True)
class Unanswered:
    tool: str
    arguments: Mapping[str, Any]
    # Plain HTML has no known tool, so its calls are given the fixture.
    got_fixture: bool = False


@dataclass(frozen=True)
class Refusal:
    text: str
    # Whether the message itself is at fault, and not only more than this host offers.
    malformed: bool = False


@dataclass(frozen=True)
class AppTools:
    """The tools that the app itself provides to the model, as it lists them."""

    tools: tuple[Mapping[str, Any], ...]


@dataclass(frozen=True)
class AppToolResult:
    tool: str
    result: Mapping[str, Any]


@dataclass(frozen=True)
class NetworkWanted:
    """The app asked for one of the domains that it declares, and the user has not agreed."""

    domains: tuple[str, ...]


# What the window shows.
Notification = (
    ChatMessage | ModelContext | Navigation | Unanswered | Refusal | NetworkWanted | AppTools | AppToolResult
)
# A `Call` among these is for the server.
Event = Call | DelayedMessages | NeedsConsent | Notification
