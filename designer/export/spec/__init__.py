"""SPEC.md: the hand-off explained to the engineer, with nothing in it that the project does not say."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from designer.base.files import read_text
from designer.builder.built import size_text
from designer.export.frontend import frontend_folder
from designer.export.spec.contract import field_rows, input_summary, shape_notes, shape_of
from designer.layout.calls import calls_of
from designer.live.served_app import ServedApp
from designer.live.tools import Json, result_text
from designer.project.model import Project

_FOLDER = Path(__file__).parent
_BYTES_PER_TOKEN = 4
_MARKUP = re.compile(r"[\\`*_\[\]|~#$]")


def _text(value: object) -> str:
    """Users' words, inert in a paragraph, a heading or a table cell."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _code(value: object) -> str:
    line = " ".join(str(value).split())
    # A bar would end a table's cell even inside a code span.
    if re.search("[`|<]", line) or not line:
        return _text(line)
    return f"`{line}`"


def _block(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def estimated_tokens(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_PER_TOKEN)


def _messages(served: ServedApp) -> Iterator[tuple[str, str, str]]:
    """Beyond those that all apps use: the MCP Apps method, its LocalBosses action, and when it is sent."""
    script, actions = served.built.provenance.script, served.options.get("actions", [])
    seconds = served.options.get("refresh_seconds")
    interval = f", and every {seconds} s" if seconds else ""
    yield "tools/call", "refresh", f"Refresh and retry call {_code(served.tool['name'])} again{interval}"
    for name in served.calls:
        yield "tools/call", "tool_call", f"Calls {_code(name)}"
    for name in served.opens:
        yield "ui/message", "navigate", f"Asks the model to open the app {_code(name)}"
    speaks = served.built.layout is not None and "action.message" in served.built.layout.features
    if (
        speaks
        or any("message" in action for action in actions)
        or re.search(r"\b(sendMessage|navigate)\(", script)
    ):
        yield "ui/message", "", "Sends a message to the chat as the user"
    if "ui/open-link" in served.built.html:
        yield "ui/open-link", "", "When the user follows a link"
    for method, when in (
        ("ui/update-model-context", "Tells the model what the user has chosen"),
        ("ui/request-display-mode", "Asks for more room"),
        ("ui/download-file", "Offers a file"),
    ):
        if method in served.built.html:
            yield method, "", when


def _described(served: ServedApp, entry: Json, schema: Json) -> Json:
    tool = served.tool
    return entry | {
        "size": size_text(entry["size"]),
        "inputs": input_summary(tool["inputSchema"]),
        "description_tokens": estimated_tokens(tool["description"]),
        "tool_tokens": estimated_tokens(json.dumps([tool["name"], tool["description"], tool["inputSchema"]])),
        "fallback": result_text(served.default_result),
        "fields": field_rows(schema),
        "notes": shape_notes(schema),
        "shape": shape_of(schema),
        "ui": served.declared.ui,
        "messages": list(_messages(served)),
        "streams": "tool-input-partial" in served.built.html,
        "opens": served.opens,
        "actions": calls_of(served.built.layout),
        "derived": served.built.layout is not None and not (served.app.path / "schema.json").exists(),
    }


def _templates() -> Environment:
    markdown = Environment(
        loader=FileSystemLoader(_FOLDER),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    markdown.filters |= {"text": _text, "code": _code, "fenced": _block, "inputs": input_summary}
    markdown.filters["quoted"] = partial(json.dumps, ensure_ascii=False)
    return markdown


def prompt_fragment(project: Project, served_apps: Sequence[ServedApp]) -> str:
    """What SPEC.md gives a LocalBosses model for its prompt."""
    schemas: list[Any] = [schema.document if (schema := one.contract(project)) else {} for one in served_apps]
    apps = [
        {"name": one.app.name, "tool": one.tool, "shape": shape_of(schema), "notes": shape_notes(schema)}
        for one, schema in zip(served_apps, schemas, strict=True)
    ]
    return _templates().get_template("prompt.txt.j2").render(apps=apps)


def spec_text(
    project: Project, manifest: Json, served_apps: Sequence[ServedApp], schemas: Mapping[str, Any]
) -> str:
    by_name = {served.app.name: served for served in served_apps}
    entries = [one for one in manifest["apps"] if one["name"] in by_name]
    apps = [_described(by_name[one["name"]], one, schemas[one["name"]]) for one in entries]
    markdown = _templates()
    text = markdown.get_template("SPEC.md.j2").render(
        manifest=manifest,
        apps=apps,
        earlier_apps=[one["name"] for one in manifest["apps"] if one["name"] not in by_name],
        widths=project.widths,
        has_tokens=project.read_theme() is not None,
        pages=[
            (one.app.title, frontend_folder(project, one.app))
            for one in served_apps
            if one.built.provenance.is_page
        ],
        prompt=markdown.get_template("prompt.txt.j2").render(apps=apps),
        python=read_text(_FOLDER / "server.py.txt"),
        typescript=read_text(_FOLDER / "server.mts.txt"),
    )
    return text.encode(errors="backslashreplace").decode()
