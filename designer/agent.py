"""The designer as an MCP server, for a coding agent. Each tool is one call of `designer.api`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from designer import __version__, api
from designer.api.arguments import Scheme, State
from designer.base.parsing import pretty_json

_INSTRUCTIONS = (
    "Designs the MCP apps of one project. Start with list_apps and read_components. "
    "After each edit, look at a picture at 280 and at 800 px. Run check before export."
)


class _Tools:
    def __init__(self, project: Path, out: Path) -> None:
        self._project, self._out = project, out

    def list_apps(self) -> str:
        """The project's widths, and its apps with their templates and the names of their sample data."""
        project = api.open_project(self._project)
        apps = [
            {"name": app.name, "template": app.template, "fixtures": app.fixtures} for app in project.apps
        ]
        return pretty_json({"widths": project.widths, "apps": apps})

    def read_components(self) -> str:
        """The reference of every component, action and filter that a layout can use."""
        return api.components()

    def add_app(
        self, name: str, data: Any = None, template: str | None = None, recipe: str | None = None
    ) -> str:
        """Adds an app for `data`: a JSON value, or the text of a JSON or CSV file.

        The template "layout" gives one that edit_layout can change. A recipe, such as photo-carousel, has its own data.
        """
        with TemporaryDirectory() as folder:
            file = None if data is None else Path(folder, "data")
            if file:
                file.write_bytes(
                    (data if isinstance(data, str) else pretty_json(data)).encode(errors="replace")
                )
            added = api.add_app(self._project, name, template=template, data=file, recipe=recipe)
        return "\n".join([f"Added {added.name} from the {added.template} template", *added.notes])

    def detach(self, app: str) -> str:
        """Turns a template's app into a layout that shows the same, so that edit_layout can change it."""
        return "\n".join([f"{app} is now a layout", *api.detach(self._project, app).notes])

    def read_layout(self, app: str) -> str:
        """The app's layout.json. A node's address is its path in it, such as root.children.0."""
        return api.read_layout(self._project, app)

    def edit_layout(self, app: str, edits: list[dict[str, Any]]) -> str:
        """Makes the edits in order, all or none, and returns the new layout. Each edit is one of:

        {"insert": NODE, "into": ADDRESS, "index": N}, {"move": ADDRESS, "into": ADDRESS, "index": N},
        {"remove": ADDRESS}, {"set": PROPERTY, "on": ADDRESS, "to": VALUE or null}, {"layout": WHOLE_LAYOUT}.
        With no index, the node goes last. Values hold Jinja expressions, as in "{{ data.price | money }}".
        """
        return api.edit_layout(self._project, app, edits)

    def picture(
        self,
        app: str,
        width: int = 400,
        state: State = "data",
        scheme: Scheme = "light",
        fixture: str | None = None,
        host: str | None = None,
    ) -> list[Image | str]:
        """A picture of the app and its visible text. With no fixture named, it shows the first."""
        own = [one.fixtures[:1] for one in api.open_project(self._project).apps if one.name == app]
        fixtures = [fixture] if fixture else own[0] if own else ()
        with TemporaryDirectory() as folder:
            shot = api.shot(
                self._project,
                folder,
                apps=[app],
                fixtures=fixtures,
                states=[state],
                widths=[width],
                schemes=[scheme],
                host=host,
            )
            shown: list[Image | str] = []
            for file in shot.pictures:
                shown += [Image(data=file.read_bytes()), file.with_suffix(".txt").read_text(encoding="utf-8")]
        return shown + [shot.report] * bool(shot.findings)

    def check(self, apps: list[str] | None = None, rules: list[str] | None = None) -> str:
        """Checks these apps, or all, at every width and in every state, and says how to mend each finding."""
        return api.check(self._project, apps=apps or (), rules=rules or ()).report

    def fix(self) -> str:
        """Changes the theme's colours that fail on contrast to the nearest that pass."""
        fixed = api.fix(self._project)
        return "\n".join([*(fixed.changes or ["No token needs to change"]), fixed.remaining]).strip()

    def export(self, apps: list[str] | None = None) -> str:
        """Checks these apps, or all, and writes the hand-off to the folder that the user has named."""
        done = api.export(self._project, self._out, apps=apps or ())
        if done.check and not done.exported:
            raise ToolError(f"Nothing was exported. Mend these first:\n{done.check.report}")
        return "\n".join([f"Exported {', '.join(done.apps)} to {self._out}", *done.notes])


def _on_main_thread(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK would run a plain function on another thread, where Qt cannot work."""

    @wraps(tool)
    async def call(**arguments: Any) -> Any:
        try:
            return tool(**arguments)
        except api.DesignerError as error:
            raise ToolError(str(error)) from error

    return call


def serve(project: Path, out: Path) -> None:
    """On stdio, until the client closes it."""
    tools = _Tools(api.open_project(project).path, out)
    server: MCPServer[Any] = MCPServer(
        "mcp-app-designer", version=__version__, instructions=_INSTRUCTIONS, log_level="WARNING"
    )
    reading = (tools.list_apps, tools.read_components, tools.read_layout, tools.picture, tools.check)
    for tool in (*reading, tools.add_app, tools.detach, tools.edit_layout, tools.fix, tools.export):
        hints = ToolAnnotations(read_only_hint=tool in reading, open_world_hint=False)
        server.add_tool(_on_main_thread(tool), annotations=hints, structured_output=False)
    with api.keep_browser():
        server.run()
