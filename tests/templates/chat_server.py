"""A static host and, on another origin, a server that streams events. Both listen on loopback only."""

import json
import queue
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.needs import PATIENCE

END, CUT = object(), object()


def event(kind, **fields):
    return f"data: {json.dumps({'type': kind, **fields}, ensure_ascii=False)}\n\n".encode()


class ChatHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def start(self, status, headers):
        self.send_response(status)
        common = {"Access-Control-Allow-Origin": "*", "Connection": "close"}
        for name, value in (common | headers).items():
            self.send_header(name, value)
        self.end_headers()

    def do_OPTIONS(self):
        self.start(204, {"Access-Control-Allow-Headers": "Content-Type"})

    def do_POST(self):
        self.server.requests.append(
            (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        reply = self.server.replies.get(timeout=PATIENCE / 1000)
        if isinstance(reply, tuple):
            self.start(reply[0], {"Content-Type": "application/json"})
            self.wfile.write(json.dumps(reply[1]).encode())
            return
        self.start(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        # The page hangs up on Stop, and once it has read `done`.
        with suppress(OSError, queue.Empty):
            while (chunk := reply.get(timeout=PATIENCE / 1000)) not in (END, CUT):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
            if chunk is END:
                self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


class FileHandler(SimpleHTTPRequestHandler):
    log_message = ChatHandler.log_message


class Server(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.replies = [], queue.Queue()

    def stream(self, *chunks):
        """Scripts the next reply. More chunks can be put on the queue that this returns."""
        reply = queue.Queue()
        for chunk in chunks:
            reply.put(chunk)
        self.replies.put(reply)
        return reply

    def answer(self, text, sources=()):
        self.stream(
            event("sources", sources=sources),
            event("delta", text=text),
            event("done", conversation_id="c1"),
            END,
        )


@contextmanager
def serving(folder=None):
    with Server(partial(FileHandler, directory=folder) if folder else ChatHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
