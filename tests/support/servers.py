"""Real MCP peers, from tests/node."""

import json
import subprocess
from contextlib import contextmanager

from designer.live.connection import Connection
from tests.support import needs

EXAMPLES = ("basic-vanillajs", "basic-react", "budget-allocator", "cohort-heatmap")


def example_server(name):
    # Without --stdio these servers listen on every interface.
    return (
        "node",
        str(needs.node_modules() / f"@modelcontextprotocol/server-{name}/dist/index.js"),
        "--stdio",
    )


def shop_server(transport="--stdio"):
    return ("node", str(needs.node_modules().with_name("shop-server.mjs")), transport)


@contextmanager
def shop_on_loopback():
    with subprocess.Popen(shop_server("--http"), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/mcp"
        finally:
            server.terminate()


@contextmanager
def connection_to(target, timeout=60):
    connection = Connection(target, timeout)
    try:
        yield connection
    finally:
        connection.close()
        connection.ended.result()


def tour(*command):
    """What the official TypeScript client gets from a server."""
    client = needs.node_modules().with_name("tour-client.mjs")
    done = subprocess.run(["node", client, *command], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def all_text(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file())


def shown_of(name, result):
    """What an example's app must show of a result."""
    if name == "budget-allocator":
        return [item["name"] for item in result["structuredContent"]["config"]["categories"]]
    if name == "cohort-heatmap":
        return [f"{row['originalUsers']:,}" for row in result["structuredContent"]["cohorts"]]
    return [result["content"][0]["text"]]
