"""Small hand-written apps of the kinds that people bring, and edits to a project."""

import json

from designer.project.scaffold import add_app, create_project

INITIALIZE = {
    "appInfo": {"name": "test", "version": "1"},
    "appCapabilities": {},
    "protocolVersion": "2026-01-26",
}


def page(body="", script="", style=""):
    return f"<!doctype html>\n<style>{style}</style>\n<body>{body}<p id=out></p>\n<script>\n{script}\n</script>\n"


def localbosses_app(body="", script="", style=""):
    listener = """addEventListener("message", ({data}) => {
      if (data.type === "mcp_app_data") out.textContent = "got " + JSON.stringify(data.data);
    });"""
    return page(body, f"{script}\n{listener}", style)


def mcp_app(body="", script="", style="", params=INITIALIZE, initialized=True, start="begin()"):
    confirm = 'send({method: "ui/notifications/initialized"})' if initialized else ""
    client = f"""const send = (message) => parent.postMessage({{jsonrpc: "2.0", ...message}}, "*");
    addEventListener("message", ({{data}}) => {{
      if (data.id === 0 && data.result) {{ window.context = data.result.hostContext; {confirm} }}
      if (data.method === "ui/notifications/tool-result") {{
        out.textContent = "got " + JSON.stringify(data.params.structuredContent ?? data.params.content);
      }}
    }});
    const begin = () => send({{id: 0, method: "ui/initialize", params: {json.dumps(params)}}});"""
    return page(body, f"{client}\n{script}\n{start}", style)


def save(folder, name, html, data=None):
    """Writes NAME.html with its fixture beside it, and returns the HTML file."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps({"n": 1} if data is None else data), encoding="utf-8")
    (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return folder / f"{name}.html"


def small_project(folder, templates=("dashboard", "grid")):
    create_project(folder, empty=True)
    for name in templates:
        add_app(folder, name, name)
    return folder


def few_cells(project):
    """One width and one fixture, for tests in which the check is only on the way."""
    replace_in(project / "designer.toml", "280, 400, 600, 800", "280")
    for fixture in project.glob("apps/*/fixtures/*.json"):
        if fixture.stem != "default":
            fixture.unlink()
    return project


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path.name}"
    path.write_text(text.replace(old, new), encoding="utf-8")


def set_colour(project_dir, token, colour, scheme="dark"):
    path = project_dir / "theme" / f"{scheme}.tokens.json"
    tokens = json.loads(path.read_text(encoding="utf-8"))
    tokens[token]["$value"]["hex"] = colour
    path.write_text(json.dumps(tokens, indent=2), encoding="utf-8")


def snapshot(folder):
    """Every file's bytes, and every folder, by its path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
