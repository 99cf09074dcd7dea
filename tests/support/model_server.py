"""A model on the loopback address, with scripted replies. It speaks as OpenAI or Anthropic, by the path."""

import json
import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SILENCE = object()


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def by_prompt(steps):
    """Each prompt has a list of replies: the first, the one after its results, and so on."""

    def script(request):
        messages = request["messages"]
        at = max(
            n for n, one in enumerate(messages) if one["role"] == "user" and "tool_result" not in str(one)
        )
        own = next(replies for prompt, replies in steps.items() if prompt in str(messages[at]["content"]))
        done = sum(one["role"] == "assistant" for one in messages[at:])
        return own[done] if done < len(own) else "Here you are."

    return script


def _body(reply, path):
    text, calls = (reply, []) if isinstance(reply, str) else (None, reply)
    if path.endswith("/messages"):
        uses = [
            {"type": "tool_use", "id": f"id{n}", "name": one["tool"], "input": one["arguments"]}
            for n, one in enumerate(calls)
        ]
        return {"content": uses or [{"type": "text", "text": text}]}
    written = [
        {"id": f"id{n}", "function": {"name": one["tool"], "arguments": json.dumps(one["arguments"])}}
        for n, one in enumerate(calls)
    ]
    return {"choices": [{"message": {"role": "assistant", "content": text, "tool_calls": written}}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        reply = self.server.script(request)
        if reply is SILENCE:
            self.server.closing.wait()
            return
        status, body = reply if isinstance(reply, tuple) else (200, json.dumps(_body(reply, self.path)))
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_server(monkeypatch):
    """Its `script` answers a request with text, a list of calls, (status, body) or SILENCE."""
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.headers, server.closing = [], [], threading.Event()
        server.script = lambda request: "Hello."
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
