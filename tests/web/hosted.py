"""Runs apps on a headless board, and a server on loopback for them to reach."""

import json
import threading
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

from designer.builder.build import build_app
from designer.host.preset import load_preset
from designer.host.scene import STATES_WITH_FIXTURE, Cell
from designer.host.scene_setup import scene_maker
from designer.host.setting import Setting
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.load import load_project


def scenes_of(path, states=("data",), schemes=("dark",), host="generic", standalone=False, **setting):
    project = load_project(path)
    app = project.apps[0]
    built = replace(build_app(project, app), standalone=standalone)
    fixture = load_fixture(fixture_files(project, app)[0])
    make = scene_maker(project, app, built, load_preset(host), Setting(**setting), fixture)
    return [
        make(Cell(app.name, "default", state, 400, scheme), fixture if state in STATES_WITH_FIXTURE else None)
        for state, scheme in product(states, schemes)
    ]


def declare(html_file, **meta):
    html_file.with_suffix(".meta.json").write_text(json.dumps(meta), encoding="utf-8")


@contextmanager
def serving(routes):
    """`routes` gives a status, headers and a body for each path. Yields the origin and what was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path, self.rfile.read(int(self.headers.get("content-length", 0))).decode()))
            if key := self.headers.get("sec-websocket-key"):
                self.greet(key, routes[self.path].encode())
                return
            status, headers, body = routes.get(self.path, (404, {}, ""))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def greet(self, key, text):
            """A WebSocket's route is the one short message that it sends."""
            accept = b64encode(sha1(f"{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()).decode()
            head = f"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}"
            self.wfile.write(f"{head}\r\n\r\n".encode())
            self.rfile.read(1)
            self.wfile.write(bytes([0x81, len(text)]) + text)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
