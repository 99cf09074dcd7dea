"""Offers a catalog as an MCP server on stdio, or on HTTP at the loopback address."""

import json
import socket
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import anyio
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import BaseModel

from designer import __version__
from designer.base.errors import DesignerError
from designer.live.catalog import Catalog
from designer.live.tools import EXTENSION, Json

M = TypeVar("M", bound=BaseModel)
_LOOPBACK = ("127.0.0.1", "localhost")
_WEB_HOSTS = ("https://chatgpt.com", "https://claude.ai")


def _as(model: type[M], value: Json) -> M:
    # Half of a surrogate pair is legal in a fixture, but the SDK cannot send it.
    return model.model_validate_json(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _server(catalog: Catalog) -> Server[Any]:
    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        return _as(types.ListToolsResult, {"tools": catalog.tools()})

    async def list_resources(_context: Any, _params: Any) -> types.ListResourcesResult:
        return _as(types.ListResourcesResult, {"resources": catalog.resources()})

    async def list_templates(_context: Any, _params: Any) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def read_resource(
        _context: Any, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        if (content := catalog.read(params.uri)) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no resource {params.uri}")
        return _as(types.ReadResourceResult, {"contents": [content]})

    async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if (answer := catalog.call(params.name, params.arguments or {})) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool named {params.name}")
        await anyio.sleep(answer[1])
        return _as(types.CallToolResult, answer[0])

    server: Server[Any] = Server(
        catalog.name,
        version=__version__,
        instructions="Each tool shows an app that is being designed, with sample data. None needs arguments.",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_list_resource_templates=list_templates,
        on_read_resource=read_resource,
    )
    server.extensions[EXTENSION] = {}
    return server


def serve_http(catalog: Catalog, port: int, tunnels: Sequence[str], on_ready: Callable[[int], None]) -> None:
    """Until interrupted. `tunnels` are the host names under which requests may also arrive."""
    import uvicorn

    try:
        listener = socket.create_server((_LOOPBACK[0], port))
    except OSError as error:
        raise DesignerError(f"port {port} cannot be used: {error.strerror}. Choose another") from error
    with listener:
        port = listener.getsockname()[1]
        # Without these, any web page could read the design through the user's browser.
        security = TransportSecuritySettings(
            allowed_hosts=[form for name in (*_LOOPBACK, *tunnels) for form in (name, f"{name}:*")],
            allowed_origins=[
                *(f"http://{name}:{port}" for name in _LOOPBACK),
                *(f"https://{name}" for name in tunnels),
                *(_WEB_HOSTS if tunnels else ()),
            ],
        )
        # Some tunnels do not pass on a stream of events, and with no sessions a restart goes unnoticed.
        app = _server(catalog).streamable_http_app(
            stateless_http=True, json_response=True, transport_security=security
        )
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        on_ready(port)
        uvicorn.Server(config).run([listener])


def serve(catalog: Catalog) -> None:
    """Until the client closes our stdin."""
    server = _server(catalog)

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)
