"""Opens the SDK's client on a target."""

import logging
import os
import shutil
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import httpx2
import mcp
from mcp.client import advertise
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation
from pydantic import ValidationError

from designer import __version__
from designer.base.errors import DesignerError
from designer.base.limits import MAX_FILE_BYTES
from designer.base.own_program import PACKAGED, function_command
from designer.host.resource import MIME_TYPE
from designer.live import process_supervisor
from designer.live.any_json import wrap_values
from designer.live.output import Output
from designer.live.sign_in import SignIn
from designer.live.target import Target
from designer.live.tools import EXTENSION

# These log tracebacks and whole URLs, with no mask.
for _name in ("mcp", "client", "httpx2", "httpcore2"):
    logging.getLogger(_name).addHandler(logging.NullHandler())
    logging.getLogger(_name).propagate = False


def _supervisor() -> list[str]:
    if PACKAGED:
        return function_command(process_supervisor.main)
    # Isolated, because the server's variables may be meant for another Python.
    return [sys.executable, "-I", "-S", process_supervisor.__file__]


def _parameters(target: Target) -> mcp.StdioServerParameters:
    # Qt's variables are our own engine's settings.
    env = {name: value for name, value in os.environ.items() if not name.startswith("QT")} | dict(target.env)
    program, *arguments = target.command
    place = str(target.cwd / program) if target.cwd and os.path.dirname(program) else program  # noqa: PTH120
    if not shutil.which(place, path=env.get("PATH")):
        raise DesignerError(f"there is no program named {program!r} that can be run")
    if os.name == "posix":
        program, *arguments = _supervisor()
        arguments += [str(os.getpid()), *target.command]
    return mcp.StdioServerParameters(command=program, args=arguments, env=env, cwd=target.cwd)


@asynccontextmanager
async def open_client(
    target: Target,
    mode: str,
    output: Output,
    on_rubbish: Callable[[str], None],
    on_status: Callable[[str], None],
    sign_in: SignIn | None = None,
    *,
    older_sse: bool = False,
) -> AsyncIterator[mcp.Client]:
    """`on_status` hears how each HTTP request went, which the SDK does not pass on: "" or the refusal."""

    async def on_message(message: Any) -> None:
        if isinstance(message, ValidationError):
            on_rubbish(str(message.errors()[0]["input"]))

    async def on_response(response: httpx2.Response) -> None:
        if response.request.method == "POST":
            on_status(f"HTTP {response.status_code} {response.reason_phrase}" if response.is_error else "")

    def http_client(*_given: Any, **_named: Any) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(
            headers=dict(target.headers),
            auth=sign_in.auth if sign_in else None,
            timeout=None,
            event_hooks={"response": [on_response]},
        )

    async with AsyncExitStack() as stack:
        if older_sse:
            transport = sse_client(
                target.url, httpx_client_factory=http_client, max_sse_event_size=MAX_FILE_BYTES
            )
        elif target.url:
            http = await stack.enter_async_context(http_client())
            transport = streamable_http_client(
                target.url, http_client=http, max_sse_event_size=MAX_FILE_BYTES
            )
        else:
            transport = stdio_client(_parameters(target), stack.enter_context(output.open_pipe()))
        yield await stack.enter_async_context(
            mcp.Client(
                transport,
                mode=mode,
                client_info=Implementation(name="MCP App Designer", version=__version__),
                extensions=[advertise(EXTENSION, {"mimeTypes": [MIME_TYPE]})],
                message_handler=on_message,
                # A result that breaks its schema is what a designer most needs to see.
                validate_tool_results=False,
                middleware=[wrap_values],
                cache=None,
            )
        )
