"""A static host and, on another origin, a server that streams events. Both listen on loopback only."""

import json
import queue
import threading
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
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
            status, body, *more = reply
            self.start(status, {"Content-Type": "application/json"} | dict(*more))
            self.wfile.write(json.dumps(body).encode())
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


class BufferingProxy(ChatHandler):
    """Passes a reply on only when it is whole, as nginx does with a short one unless it is told not to."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with closing(HTTPConnection(*self.server.upstream.server_address)) as upstream:
            upstream.request("POST", self.path, body)
            whole = upstream.getresponse().read()
        self.start(200, {"Content-Type": "text/event-stream", "Content-Length": len(whole)})
        self.wfile.write(whole)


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

    def answer(self, text, sources=(), conversation="c1"):
        self.stream(
            event("sources", sources=sources),
            event("delta", text=text),
            event("done", conversation_id=conversation),
            END,
        )


@contextmanager
def serving(folder=None, upstream=None):
    handler = BufferingProxy if upstream else ChatHandler
    with Server(partial(FileHandler, directory=folder) if folder else handler) as server:
        server.upstream = upstream
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
