"""One model at one address. The official clients retry rate limits, timeouts and server faults."""

import hashlib
import importlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from designer.base.errors import DesignerError
from designer.base.parsing import parse_json
from designer.models import messages as wire
from designer.models.keys import PROVIDERS, find_key, is_local, origin
from designer.models.messages import Answer, Json

DEFAULT_TIMEOUT = 120.0
_RETRIES = 3
# The clients add headers from the environment, which were meant for the provider alone.
_PLAIN_HEADERS = re.compile(r"host|accept(-encoding)?|content-(type|length)|user-agent|anthropic-version")
_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_STATUSES = {401: "key refused", 403: "key refused", 404: "not found", 408: "timeout", 429: "rate limit"}
WRONG_SHAPE = (DesignerError, ValueError, LookupError, TypeError, AttributeError)


class ModelError(DesignerError):
    """The model gave no usable answer, which says nothing of what it would have chosen."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(f"{kind}: {detail}")
        self.kind = kind

    @property
    def is_setup_fault(self) -> bool:
        return self.kind in ("unreachable", "key refused", "not found", "redirect")


class Model:
    def __init__(
        self,
        url: str,
        name: str,
        api: str | None = None,
        key_variable: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        import httpx2

        self.name, self._origin, self._timeout = name, origin(url), timeout
        self._api = api or ("anthropic" if self._origin == PROVIDERS["ANTHROPIC"] else "openai")
        try:
            self._sdk = importlib.import_module(self._api)
        except ImportError:
            command = f"pipx inject mcp-app-designer {self._api}"
            raise DesignerError(f"a model needs the package {self._api}. Install it: {command}") from None
        self._key = find_key(url, key_variable)
        http = httpx2.Client(event_hooks={"request": [self._set_headers]}, trust_env=not is_local(url))
        # The stand-in key keeps a client from looking for one of its own.
        options = {"api_key": "none", "timeout": timeout, "max_retries": _RETRIES, "http_client": http}
        if self._api == "anthropic":
            client = self._sdk.Anthropic(base_url=url.rstrip("/").removesuffix("/v1"), **options)
            self._path, self._write, self._read = (
                "/v1/messages",
                wire.anthropic_request,
                wire.anthropic_answer,
            )
        else:
            client = self._sdk.OpenAI(base_url=url.rstrip("/").removesuffix("/chat/completions"), **options)
            self._path, self._write, self._read = "/chat/completions", wire.openai_request, wire.openai_answer
        self._client = client

    def ask(self, messages: Sequence[Json], tools: Sequence[Json] = ()) -> Answer:
        """Each tool has a `name`, a `description` and `parameters`."""
        real_names = {_sendable(tool["name"]): tool["name"] for tool in tools}
        offered = [tool | {"name": _sendable(tool["name"])} for tool in tools]
        request = self._write([_with_sendable_names(one) for one in messages], offered) | {"model": self.name}
        # Half of a surrogate pair is legal in a fixture, but cannot be sent.
        request = json.loads(json.dumps(request, ensure_ascii=False).encode(errors="replace"))
        for _ in range(_RETRIES):
            body = self._post(request)
            with suppress(*WRONG_SHAPE):
                answer = self._read(parse_json(body))
                calls = (replace(call, tool=real_names.get(call.tool, call.tool)) for call in answer.calls)
                return replace(answer, calls=tuple(calls))
        raise ModelError("malformed reply", self._quoted(body))

    def ask_for_json(self, request: str, kind: type[Any]) -> Any:
        """The first list or object in the answer, since models put words and code fences around it."""
        for _ in range(_RETRIES):
            text = self.ask([{"role": "user", "content": request}]).text.rpartition("</think>")[2]
            for opener in list(re.finditer(r"\[" if kind is list else r"\{", text))[:20]:
                with suppress(DesignerError, ValueError, RecursionError):
                    end = json.JSONDecoder().raw_decode(text, opener.start())[1]
                    if found := parse_json(text[opener.start() : end]):
                        return found
        raise ModelError("malformed reply", f"JSON was asked for, and it said: {self._quoted(text)}")

    def _post(self, request: Json) -> str:
        import httpx2

        try:
            return str(self._client.post(self._path, body=request, cast_to=httpx2.Response).text)
        except self._sdk.APITimeoutError:
            raise ModelError("timeout", f"{self._origin} gave no answer in {self._timeout:g} s") from None
        except self._sdk.APIConnectionError:
            raise ModelError(
                "unreachable", f"{self._origin} does not answer. Is the model running?"
            ) from None
        except self._sdk.APIStatusError as error:
            status = error.status_code
            kind = _STATUSES.get(status) or {3: "redirect", 4: "request refused"}.get(status // 100)
            said = f"{self._origin} answered {status} {self._quoted(error.response.text)}"
            hint = ". No key was found for this address" if kind == "key refused" and not self._key else ""
            raise ModelError(kind or "server error", said + hint) from None

    def _set_headers(self, request: Any) -> None:
        for name in [name for name in request.headers if not _PLAIN_HEADERS.fullmatch(name)]:
            del request.headers[name]
        if self._key and self._api == "anthropic":
            request.headers["x-api-key"] = self._key
        elif self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _quoted(self, text: str) -> str:
        """A server may repeat the key in its complaint."""
        return " ".join((text.replace(self._key, "[key]") if self._key else text).split())[:300]


def _sendable(name: str) -> str:
    """MCP allows names, such as `orders.list`, that the providers refuse."""
    if _TOOL_NAME.fullmatch(name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:4]
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:59]}_{digest}"


def _with_sendable_names(message: Json) -> Json:
    calls = [replace(call, tool=_sendable(call.tool)) for call in wire.calls_in(message)]
    return wire.assistant_message(message.get("content") or "", calls) if calls else message
