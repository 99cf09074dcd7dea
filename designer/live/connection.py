"""A session with one server, on a thread of its own. No method blocks, and all that comes out is masked."""

import asyncio
import gc
import importlib
import threading
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from designer.base.errors import DesignerError
from designer.live.answers import all_pages, plain
from designer.live.causes import cause_of, first_cause, sign_in_failure
from designer.live.output import Output, printable
from designer.live.secrets import Mask
from designer.live.target import DEFAULT_TIMEOUT, Target
from designer.live.tools import Json, ServerApp, Tool, app_in

if TYPE_CHECKING:
    from mcp import Client

    from designer.live.sign_in import SignIn

T = TypeVar("T")
_MAX_RUBBISH = 500
_SHOWN_LINES = 20
_SHOWN_WIDTH = 300
_WATCH_SECONDS = 0.5
_UNKNOWN_METHOD, _UNSUPPORTED_VERSION = -32601, -32022
# How a server on the older SSE transport answers a POST to its stream.
_NOT_STREAMABLE = ("HTTP 400", "HTTP 404", "HTTP 405")


class ServerError(DesignerError):
    """The server is gone, too slow, or not speaking MCP. A refused request is a plain DesignerError."""


class NoAnswerError(ServerError):
    """One request was not answered in time. The session goes on."""


@dataclass(frozen=True)
class ServerInfo:
    name: str
    version: str
    tools: tuple[Tool, ...]


@cache
def _import_sdk() -> None:
    """The import makes enough objects to start a full collection, which stops every thread for 100 ms.

    Nearly all that exists by now stays until the program ends, so later collections are spared it too.
    """
    gc.disable()
    try:
        importlib.import_module("designer.live.transport")
        gc.freeze()
    finally:
        gc.enable()


class Connection:
    def __init__(
        self, target: Target, timeout: float = DEFAULT_TIMEOUT, tell: Callable[[str], None] = lambda _: None
    ) -> None:
        """`tell` hears, on the session's thread, what the user should know about signing in."""
        target.check()
        self.mask = Mask(target)
        self.opened: Future[ServerInfo] = Future()
        # Why the session ended, or None if we closed it. By then the server's processes are gone.
        self.ended: Future[ServerError | None] = Future()
        self._target, self._timeout = target, timeout
        self._tell = tell
        self._sign_in: SignIn | None = None
        self._output = Output()
        self._http_refusal = ""
        self._client: Client | None = None
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._verdict: str | None = None
        self._waiting: set[Future[Any]] = set()
        self._lock = threading.RLock()
        threading.Thread(target=self._run, name="mcp-client", daemon=True).start()

    def call(self, tool: str, arguments: Mapping[str, Any], patience: float | None = None) -> Future[Json]:
        self.mask.learn(dict(arguments))

        async def call(client: "Client") -> Json:
            result: Json = self.mask.value(plain(await client.call_tool(tool, dict(arguments))))
            return {key: value for key, value in result.items() if (key, value) != ("isError", False)}

        return self._submit(f"the call to {tool}", call, patience)

    def read_resource(self, uri: str) -> Future[Json]:
        async def read(client: "Client") -> Json:
            return dict(self.mask.value(plain(await client.read_resource(uri))))

        return self._submit(f"the request for {uri}", read)

    def list_resources(self) -> Future[Json]:
        async def gather(client: "Client") -> Json:
            return {"resources": await all_pages(self.mask, client.list_resources, "resources")}

        return self._submit("the request for its resources", gather)

    def read_app(self, uri: str) -> Future[ServerApp]:
        async def read(client: "Client") -> ServerApp:
            from mcp import MCPError

            content, listed = plain(await client.read_resource(uri)), []
            # A server need not list its apps.
            with suppress(MCPError):
                listed = await all_pages(self.mask, client.list_resources, "resources")
            app = app_in(content, uri, next((one for one in listed if one["uri"] == uri), {}))
            ui, meta = (self.mask.value(part, code=True) for part in (app.ui, app.meta))
            return replace(app, html=self.mask.text(app.html, code=True), ui=ui, meta=meta)

        return self._submit(f"the request for {uri}", read)

    def close(self) -> None:
        """`ended` tells when it is done."""
        with self._lock:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._stop.set)

    def printed(self, lines: int | None = None) -> str:
        """The end of the server's stderr, and what it put on stdout that was not MCP."""
        parts = {
            "It printed this on stdout, where only MCP messages may go:": self._output.rubbish[:5],
            "Its stderr:": list(self._output.stderr)[-lines if lines else None :],
        }
        return "\n".join(
            "\n  ".join([heading, *(self.mask.text(line)[:_SHOWN_WIDTH] for line in found)])
            for heading, found in parts.items()
            if found
        )

    @property
    def printed_rubbish(self) -> bool:
        return bool(self._output.rubbish)

    @property
    def signed_in(self) -> bool:
        return bool(self._sign_in and self._sign_in.store.has_tokens)

    @property
    def _waits_for_user(self) -> bool:
        return bool(self._sign_in and self._sign_in.waiting)

    def _submit(
        self, what: str, work: Callable[["Client"], Awaitable[T]], patience: float | None = None
    ) -> Future[T]:
        seconds = min(patience or self._timeout, self._timeout)
        future: Future[T] = Future()
        with self._lock:
            if self._loop.is_closed():
                future.set_exception(self.ended.result() or ServerError("the server is not connected"))
            else:
                self._waiting.add(future)
                asyncio.run_coroutine_threadsafe(self._request(what, work, future, seconds), self._loop)
        return future

    async def _request(
        self, what: str, work: Callable[["Client"], Awaitable[T]], future: Future[T], seconds: float
    ) -> None:
        from mcp.shared.exceptions import ConnectionClosedError

        if self._client is None:
            return
        try:
            future.set_result(await self._within(seconds, work(self._client)))
        except ConnectionClosedError as error:
            if sign_in_failure(error):
                future.set_exception(DesignerError(f"{self.mask.text(what)} failed: {self._cause(error)}"))
                return
            # `_run` answers, once the server's last words are in.
            self._give_up(f"the server closed the connection during {what}")
            return
        except TimeoutError:
            late = self._failure(f"the server did not answer {what} in {seconds:g} s")
            future.set_exception(NoAnswerError(str(late)))
        except Exception as error:
            future.set_exception(DesignerError(f"{self.mask.text(what)} failed: {self._cause(error)}"))
        self._waiting.discard(future)

    async def _within(self, seconds: float, work: Awaitable[T]) -> T:
        """The time that the user takes to sign in does not count."""
        task, left = asyncio.ensure_future(work), seconds
        try:
            while left > 0:
                step = min(left, _WATCH_SECONDS)
                if (await asyncio.wait([task], timeout=step))[0]:
                    return task.result()
                left = seconds if self._waits_for_user else left - step
            raise TimeoutError
        finally:
            task.cancel()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().set_exception_handler(lambda _loop, _context: None)
            try:
                _import_sdk()
                runner.run(self._live())
            except Exception as error:
                self._verdict = self._verdict or self._cause(error)
            self._output.wait_for_end()
            failure = self._failure(self._verdict) if self._verdict else None
            with self._lock:
                runner.close()
                self.ended.set_result(failure)
        for future in (self.opened, *self._waiting):
            if not future.done():
                future.set_exception(failure or ServerError("the server is not connected"))

    async def _live(self) -> None:
        if self._target.may_sign_in:
            from designer.live.sign_in import SignIn

            self._sign_in = SignIn(self._target.url, self._tell, self.mask.hide)
        try:
            await self._negotiate()
        except Exception as error:
            refusal = self._http_refusal
            if self.opened.done() or not refusal.startswith(_NOT_STREAMABLE):
                raise
            try:
                self._http_refusal = ""
                await self._session("legacy", older_sse=True)
            except Exception as later:
                denied = getattr(getattr(first_cause(later), "response", None), "status_code", 0) in (
                    401,
                    403,
                )
                if self.opened.done() or denied or self._http_refusal or sign_in_failure(later):
                    raise
                self._http_refusal = refusal
                raise error from None

    async def _negotiate(self) -> None:
        from mcp import MCPError

        # The handshake that hosts use comes first, since some servers die of the newer probe.
        try:
            await self._session("legacy")
        except* MCPError as errors:
            code = getattr(first_cause(errors), "code", None)
            if self.opened.done() or code not in (_UNKNOWN_METHOD, _UNSUPPORTED_VERSION):
                raise
            await self._session("auto")

    async def _session(self, mode: str, *, older_sse: bool = False) -> None:
        import anyio
        from mcp import MCPError

        from designer.live.transport import open_client

        async def hold() -> None:
            listed: list[Json] = []
            async with open_client(
                self._target,
                mode,
                self._output,
                self._hear,
                self._note_status,
                self._sign_in,
                older_sse=older_sse,
            ) as client:
                self._client, info = client, client.server_info
                # Some servers have tools and do not say so.
                with suppress(*([] if client.server_capabilities.tools else [MCPError])):
                    listed += await all_pages(self.mask, client.list_tools, "tools")
                name, version = (self.mask.text(info.name), info.version) if info else ("the server", "")
                self.opened.set_result(ServerInfo(name, version, tuple(map(Tool, listed))))
                await self._stop.wait()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(hold)
            await self._watch()
            tasks.cancel_scope.cancel()

    async def _watch(self) -> None:
        """Returns when the session is to end."""
        deadline = self._loop.time() + self._timeout
        while not self._stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stop.wait(), min(_WATCH_SECONDS, self._timeout))
            if self._waits_for_user:
                deadline = self._loop.time() + self._timeout
            elif not self.opened.done() and self._loop.time() >= deadline:
                self._give_up(f"the server did not answer in {self._timeout:g} s")
            elif self.opened.done() and self._output.exit_status is not None:
                self._give_up("the server stopped")

    def _give_up(self, verdict: str) -> None:
        if not self._stop.is_set():
            self._verdict = verdict
            self._stop.set()

    def _hear(self, rubbish: str) -> None:
        if rubbish.strip() and len(self._output.rubbish) < _MAX_RUBBISH:
            self._output.rubbish.append(printable(rubbish))
        if len(self._output.rubbish) >= _MAX_RUBBISH and not self.opened.done():
            self._give_up("the server does not speak MCP")

    def _note_status(self, refusal: str) -> None:
        self._http_refusal = refusal

    def _cause(self, error: BaseException) -> str:
        text = cause_of(error, self._target.url, self._http_refusal)
        return printable(self.mask.text(text))[:2000]

    def _failure(self, cause: str) -> ServerError:
        status = self._output.exit_status
        # A signal may be our own doing.
        if status is not None and status >= 0 and ("closed" in cause or "stopped" in cause):
            cause += f" (exit status {status})"
        return ServerError(f"{self.mask.text(cause)}\n{self.printed(_SHOWN_LINES)}".strip())
