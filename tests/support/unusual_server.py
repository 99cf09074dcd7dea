"""A server on stdio that does what the SDKs would not let it. The argument says what its last cursor does."""

import json
import sys

PAGE = "<!doctype html><title>App</title><p>Hello"
POLLER = """<!doctype html><title>Poll</title><p>Waiting<script>
const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
addEventListener("message", ({ data }) => {
  if (data.id !== 1 || !data.result) return;
  send({ method: "ui/notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "next_event", arguments: {} } });
});
send({ id: 1, method: "ui/initialize", params: {
  protocolVersion: "2026-01-26", appInfo: { name: "p", version: "1" }, appCapabilities: {} } });
</script>"""
INPUTS = {"tune": {"$ref": "#/$defs/tune"}, "note": {"default": None}}
TOOLS = [
    {
        "name": "widget",
        "inputSchema": {"type": "object", "properties": INPUTS, "$defs": {"tune": {"default": "CDE"}}},
        "outputSchema": {"type": "array"},
        "_meta": {"openai/outputTemplate": "ui://widget"},
    },
    {"name": "poller", "_meta": {"ui": {"resourceUri": "ui://poller"}}},
    *({"name": name} for name in ("next_event", "echo", "html", "link", "remote")),
]
EMBEDDED = {
    "html": ("text/html", PAGE),
    "link": ("text/uri-list", "# The app\nhttps://app.example/a?b=1\n"),
    "remote": ("application/vnd.mcp-ui.remote-dom+javascript; framework=react", "root"),
}


def answer(method, params):
    if method == "initialize":
        info = {"name": "unusual", "version": "1"}
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}
    if method == "tools/list":
        tools = [{"inputSchema": {"type": "object"}} | tool for tool in TOOLS]
        if sys.argv[1] == "restarts":
            return {"tools": tools, "nextCursor": ""}
        return {"tools": tools[1:]} if params.get("cursor") == "" else {"tools": tools[:1], "nextCursor": ""}
    if method == "resources/read" and params["uri"] == "ui://poller":
        return {"contents": [params | {"mimeType": "text/html;profile=mcp-app", "text": POLLER}]}
    if method == "resources/read":
        meta = {
            "openai/widgetCSP": {"connect_domains": ["https://api.example"]},
            "openai/widgetDomain": "https://w.example",
        }
        return {
            "contents": [
                {"uri": params["uri"], "mimeType": "text/html+skybridge", "text": PAGE, "_meta": meta}
            ]
        }
    if method != "tools/call":
        return {"resources": []}
    if params["name"] in EMBEDDED:
        kind, text = EMBEDDED[params["name"]]
        return {
            "content": [{"type": "resource", "resource": {"uri": "ui://a", "mimeType": kind, "text": text}}]
        }
    return {"content": [], "structuredContent": params["arguments"].get("value", [1, None])}


for line in sys.stdin:
    message = json.loads(line)
    if "id" in message and message.get("params", {}).get("name") != "next_event":
        result = answer(message["method"], message.get("params") or {})
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
