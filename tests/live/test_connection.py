import os
import signal
import subprocess
import sys

import pytest

from designer.base.errors import DesignerError
from designer.live.connection import ServerError
from designer.live.target import Target
from tests.support.servers import connection_to, shop_on_loopback, shop_server

KEY = "hunter2-hunter2"
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses named pipes and signals")


def python(code, *arguments):
    return Target((sys.executable, "-c", code, *map(str, arguments)))


def test_a_session_lists_calls_and_reads_and_a_crash_gives_its_stderr():
    with connection_to(Target(shop_server(), env={"SHOP_KEY": KEY})) as shop:
        server_info = shop.opened.result()
        assert (server_info.name, server_info.tools[0].resource_uri) == ("Shop", "ui://shop/orders.html")
        result = shop.call("show-orders", {}).result()
        assert result.keys() == {"content", "structuredContent"}
        assert result["structuredContent"] == {"orders": ["Order 17"], "note": None, "debug": "REDACTED"}
        app = shop.read_app("ui://shop/orders.html").result()
        assert "<title>Orders</title>" in app.html
        assert app.ui["csp"] == {"resourceDomains": ["https://cdn.example.com"]}
        with pytest.raises(DesignerError, match="the call to nope failed"):
            shop.call("nope", {}).result()

        waiting = shop.call("wait", {})
        with pytest.raises(ServerError, match="out of memory, with the key REDACTED"):
            shop.call("crash", {}).result()
        assert isinstance(waiting.exception(), ServerError)
        assert "out of memory" in str(shop.call("show-orders", {}).exception())


def test_http_sends_headers_and_hides_them_and_the_urls_token():
    with shop_on_loopback() as url:
        target = Target(url=f"{url}?token=abc123abc123", headers={"Authorization": f"Bearer {KEY}"})
        with connection_to(target) as shop:
            shop.opened.result()
            debug = shop.call("show-orders", {}).result()["structuredContent"]["debug"]
            assert debug == "REDACTED /mcp?token=REDACTED"
        with connection_to(Target(url=url)) as shop, pytest.raises(ServerError, match=r"401.*Authorization"):
            shop.opened.result()


@pytest.mark.parametrize(
    ("target", "timeout", "told"),
    [
        (python("raise SystemExit('no database')"), 60, r"(?s)closed the connection.*no database"),
        (python("while True: print('<html>')"), 60, r"(?s)does not speak MCP.*<html>"),
        (
            python("import sys; print('warming up', file=sys.stderr); sys.stdin.read()"),
            1,
            "did not answer in 1 s",
        ),
        (Target(("no-such-program",)), 60, "no program named 'no-such-program'"),
    ],
)
def test_a_server_that_does_not_start_is_explained(target, timeout, told):
    with connection_to(target, timeout) as server, pytest.raises(ServerError, match=told):
        server.opened.result()


# Its first run refuses the handshake, as a server does that knows only the newer protocol.
CHOOSY = """const [mark, shop] = process.argv.slice(1), fs = require("fs");
if (fs.existsSync(mark)) {
  console.log("Listening!");
  import(require("url").pathToFileURL(shop));
} else {
  fs.writeFileSync(mark, "");
  process.stdin.on("data", (line) => {
    console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, error: { code: -32601, message: "No" } }));
  });
}"""


def test_neither_a_refused_first_handshake_nor_a_banner_on_stdout_does_harm(tmp_path):
    with connection_to(Target(("node", "-e", CHOOSY, str(tmp_path / "mark"), shop_server()[1]))) as shop:
        assert shop.opened.result().tools
        assert shop.call("slow", {}).result()["structuredContent"] == {"done": True}
        assert "Listening!" in shop.printed()


# The server and its child hold a named pipe open, so reading it ends when both are gone.
STUBBORN = """import os, signal, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
pipe = open(sys.argv[1], "w")
if os.fork() and sys.argv[2] == "leaves":
    sys.exit()
signal.pause()"""


@posix_only
@pytest.mark.parametrize("habit", ["stays", "leaves"])
def test_no_process_outlives_the_session(tmp_path, habit):
    os.mkfifo(pipe := tmp_path / "alive")
    with connection_to(python(STUBBORN, pipe, habit)):
        alive = pipe.open()
    with alive:
        assert alive.read() == ""


@posix_only
def test_no_process_outlives_our_own_sudden_death(tmp_path):
    os.mkfifo(pipe := tmp_path / "alive")
    command = [
        sys.executable,
        "-m",
        "designer",
        "pull",
        tmp_path,
        "--",
        *python(STUBBORN, pipe, "stays").command,
    ]
    with subprocess.Popen(command) as ours, pipe.open() as alive:
        ours.send_signal(signal.SIGKILL)
        assert alive.read() == ""
