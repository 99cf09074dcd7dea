"""A project's tools as a model sees them, answered from the sample data. No real tool is called."""

import json
from collections.abc import Callable
from dataclasses import replace

from designer.base.errors import DesignerError
from designer.export.spec import prompt_fragment
from designer.host.preset import MCP_APPS, load_preset
from designer.live.catalog import Catalog
from designer.live.served_app import ServedApp
from designer.live.tools import Json, Tool, result_text
from designer.models.messages import ToolCall
from designer.project.fixtures import DEFAULT_FIXTURE, Fixture
from designer.project.model import Project
from designer.project.results import data_of, error_result

_MAX_RESULT_CHARACTERS = 20_000
_INSTRUCTIONS = "You are an assistant in a chat. Call a tool when it serves the user's request. Otherwise answer in words."


class ProjectTools(Catalog):
    """The project is read once, so that every case meets the same tools."""

    def __init__(self, project: Project, host: str | None = None) -> None:
        super().__init__(project.path)
        self.project = project
        apps = self.served_apps()
        self.apps = {served.tool["name"]: served for served in apps}
        # A pulled app knows its server's other tools, among which the model must choose too.
        others = {name: tool for served in apps for name, tool in served.declared.tools.items()}
        listed = others | {name: served.tool for name, served in self.apps.items()}
        tools = (Tool({**tool, "name": name}) for name, tool in listed.items())
        self.offered = {tool.name: _for_model(tool) for tool in tools if tool.is_for_model}
        if not self.offered:
            raise DesignerError("no tool here is visible to the model", project.path)
        self.uses_app_data = MCP_APPS not in load_preset(host or project.host).protocols
        self.instructions = _INSTRUCTIONS
        if self.uses_app_data:
            self.instructions += f"\n\n{prompt_fragment(project, apps)}"

    def served_apps(self, concerned: Callable[[ServedApp], bool] = lambda served: True) -> list[ServedApp]:
        return [served for served in self._last_good.values() if not served.built.provenance.is_page]

    def require(self, name: str) -> None:
        if name not in self.offered:
            raise DesignerError(f"the model sees no tool named {name!r}. It sees: {', '.join(self.offered)}")

    def sample_result(self, call: ToolCall) -> Json:
        if call.tool not in self.offered:
            return error_result(f"There is no tool named {call.tool}.")
        answer = self._answer(call.tool, call.arguments, self.served_apps())
        return answer[0] if answer else {"content": [{"type": "text", "text": "Done."}]}

    def text_for_model(self, result: Json) -> str:
        """A model that is to write APP_DATA needs the data itself."""
        text, data = result_text(result), result.get("structuredContent")
        if data is not None and (self.uses_app_data or not text):
            text = json.dumps(data, ensure_ascii=False)
        return text[:_MAX_RESULT_CHARACTERS]

    def fixture_of(self, call: ToolCall, result: Json) -> Fixture:
        """What the tool's app is to show. It keeps the sample's replies and photos."""
        served = self.apps[call.tool]
        own = served.fixtures[0] if served.fixtures else Fixture(DEFAULT_FIXTURE, served.app.path, "", {})
        data = data_of({"content": []} | result, own.path)
        return replace(own, data=data, result=result, input=call.arguments)


def _for_model(tool: Tool) -> Json:
    schema = {"type": "object", "properties": {}} | tool.input_schema
    return {"name": tool.name, "description": tool.description, "parameters": schema}
