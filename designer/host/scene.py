"""What one pane is to show."""

import json
from dataclasses import dataclass
from typing import Any

from designer.builder.built import BuiltApp
from designer.host.preset import Preset, State
from designer.project.fixtures import Fixture
from designer.theme.model import Scheme

STATES_WITH_FIXTURE: tuple[State, ...] = ("data", "updating")
_SAMPLE_ERROR = "The server could not be reached. Try again in a moment."


@dataclass(frozen=True)
class Cell:
    app: str
    fixture: str
    state: State
    width: int
    scheme: Scheme


@dataclass(frozen=True)
class Scene:
    cell: Cell
    app: BuiltApp
    preset: Preset
    # The chosen fixture in `data` and `updating`, the one named `empty` in `empty`; None where there is none.
    fixture: Fixture | None = None

    @property
    def has_data(self) -> bool:
        return self.cell.state == "empty" or (
            self.cell.state in STATES_WITH_FIXTURE and self.fixture is not None
        )

    @property
    def data(self) -> Any:
        return self.fixture.data if self.fixture else {}

    def tool_result(self) -> dict[str, Any] | None:
        """The result that an MCP Apps host holds in this state; None while the tool still runs."""
        if self.cell.state == "error":
            return {"isError": True, "content": [{"type": "text", "text": _SAMPLE_ERROR}]}
        if not self.has_data:
            return None
        if self.fixture and self.fixture.result is not None:
            result = dict(self.fixture.result)
        else:
            result = {"content": [{"type": "text", "text": json.dumps(self.data, ensure_ascii=False)}]}
            result["structuredContent"] = self.data
        # structuredContent must be an object: our apps take an array as `items`, others read the text.
        if not isinstance(structured := result.get("structuredContent", {}), dict):
            del result["structuredContent"]
            if isinstance(structured, list) and not self.app.plain:
                result["structuredContent"] = {"items": structured}
            elif not result["content"]:
                result["content"] = [{"type": "text", "text": json.dumps(structured, ensure_ascii=False)}]
        return result
