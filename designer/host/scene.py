"""What one pane is to show."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from designer.builder.built import BuiltApp
from designer.host.device import Device, device_named
from designer.host.playback import Playback
from designer.host.preset import Preset, State
from designer.host.resource import Resource
from designer.host.setting import Setting
from designer.project.fixtures import Fixture
from designer.project.replies import Reply, find_reply
from designer.project.results import error_result
from designer.project.steps import Step
from designer.theme.model import Scheme

STATES_WITH_FIXTURE: tuple[State, ...] = ("data", "updating")
SAMPLE_ERROR = "The server could not be reached. Try again in a moment."


@dataclass(frozen=True)
class Cell:
    app: str
    fixture: str
    state: State
    width: int
    scheme: Scheme
    # What was done in the app after it had loaded.
    steps: tuple[Step, ...] = ()

    def as_json(self) -> dict[str, Any]:
        """An entry of a finding's `where`."""
        place = {"fixture": self.fixture, "state": self.state, "width": self.width, "scheme": self.scheme}
        return place | ({"steps": [step.as_json() for step in self.steps]} if self.steps else {})


@dataclass(frozen=True)
class Scene:
    cell: Cell
    app: BuiltApp
    preset: Preset
    # The chosen fixture in `data` and `updating`, the one named `empty` in `empty`; None where there is none.
    fixture: Fixture | None = None
    # The chosen fixture, whatever the state.
    chosen: Fixture | None = None
    resource: Resource = field(default_factory=Resource)
    # The replies that serve all of the app's fixtures.
    replies: tuple[Reply, ...] = ()
    setting: Setting = field(default_factory=Setting)
    # Takes the place of the state's own messages.
    playback: Playback | None = None

    @property
    def device(self) -> Device:
        return device_named(self.setting.device)

    @property
    def has_data(self) -> bool:
        return self.cell.state == "empty" or (
            self.cell.state in STATES_WITH_FIXTURE and self.fixture is not None
        )

    @property
    def data(self) -> Any:
        return self.fixture.data if self.fixture else {}

    @property
    def scenario(self) -> Fixture | None:
        """The fixture whose tool input, replies and resources hold in this state."""
        own_script = self.fixture and (self.fixture.is_scenario or self.cell.state != "empty")
        return self.fixture if own_script else self.chosen

    @property
    def tool(self) -> str | None:
        """The name of the app's own tool, where it is known."""
        return self.app.tool or (self.resource.tool or {}).get("name")

    @property
    def tool_input(self) -> Mapping[str, Any]:
        return self.scenario.input if self.scenario else {}

    def reply_to(self, tool: str, arguments: Mapping[str, Any]) -> Reply | None:
        own = self.scenario.replies if self.scenario else ()
        return find_reply(own, tool, arguments) or find_reply(self.replies, tool, arguments)

    def tool_result(self) -> dict[str, Any] | None:
        """The result that an MCP Apps host holds in this state; None while the tool still runs."""
        if self.cell.state == "error":
            return error_result(SAMPLE_ERROR)
        if not self.has_data:
            return None
        return self.result_of(self.data, self.fixture.result if self.fixture else None)

    def result_of(self, data: Any, whole: Mapping[str, Any] | None) -> dict[str, Any]:
        """A tool result that this app can take: `whole` where there is one, else made from `data`."""
        if whole is not None:
            result = dict(whole)
        else:
            known = self.fixture if self.fixture and data is self.fixture.data else None
            text = known.as_json if known else json.dumps(data, ensure_ascii=False)
            result = {"content": [{"type": "text", "text": text}]}
            result["structuredContent"] = data
        # structuredContent must be an object: our apps take an array as `items`, others read the text.
        if not isinstance(structured := result.get("structuredContent", {}), dict):
            del result["structuredContent"]
            if isinstance(structured, list) and not self.app.provenance.is_foreign:
                result["structuredContent"] = {"items": structured}
            elif not result["content"]:
                result["content"] = [{"type": "text", "text": json.dumps(structured, ensure_ascii=False)}]
        return result
