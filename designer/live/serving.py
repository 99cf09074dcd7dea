"""Offers a catalog as an MCP server on stdio."""

import json
from typing import Any, TypeVar

import anyio
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel

from designer import __version__
from designer.live.catalog import Catalog
from designer.live.tools import EXTENSION, Json

M = TypeVar("M", bound=BaseModel)


def _as(model: type[M], value: Json) -> M:
    # Half of a surrogate pair is legal in a fixture, but the SDK cannot send it.
    return model.model_validate_json(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def serve(catalog: Catalog) -> None:
    """Until the client closes our stdin."""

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

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)
