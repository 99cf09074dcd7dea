"""review.html: every app in every state, in one page that needs no server."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from designer.assets.sample_photos import named_photos, photo_addresses
from designer.base.files import read_text
from designer.builder.built import size_text
from designer.builder.scripts import bundle_script
from designer.builder.styles import bundle_styles
from designer.host.preset import load_preset
from designer.host.scene import SAMPLE_ERROR
from designer.languages.tags import languages_of, name_of
from designer.live.served_app import ServedApp
from designer.live.tools import Json
from designer.project.model import DEFAULT_HOST, Project
from designer.project.replies import Reply

_FOLDER = Path(__file__).parent
_PHOTO_BYTES = 80_000


def review_page(project: Project, served_apps: Sequence[ServedApp]) -> str:
    data = {
        "widths": project.widths,
        "scheme": project.scheme,
        "languages": [[tag, name_of(tag)] for tag in languages_of(project)],
        "canvas": load_preset(DEFAULT_HOST).canvas,
        "error": SAMPLE_ERROR,
        "apps": [_app(served) for served in served_apps],
        "chatServer": bundle_script(_FOLDER / "chat_server.js", _FOLDER).text,
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page = Environment(autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
    html = page.from_string(read_text(_FOLDER / "page.html.j2")).render(
        name=project.name,
        data=Markup(text),
        style=Markup(bundle_styles(_FOLDER / "page.css", _FOLDER)),
        script=Markup(bundle_script(_FOLDER / "page.js", _FOLDER).text),
    )
    return html.encode(errors="backslashreplace").decode()


def _app(served: ServedApp) -> Json:
    def replies(scripted: Iterable[Reply]) -> list[Json]:
        return [
            {
                "tool": one.tool,
                "input": one.arguments,
                "delay": one.delay,
                "result": served.result_of(one.data, one.result),
            }
            for one in scripted
        ]

    fixtures = [
        {
            "name": one.name,
            "input": one.input,
            "result": served.result_of(one.data, one.result),
            "replies": replies(one.replies),
        }
        for one in served.fixtures
    ]
    return {
        "name": served.app.name,
        "title": served.app.title,
        "template": served.app.template,
        "size": size_text(served.built.size),
        "standalone": served.built.provenance.is_page,
        "tool": served.tool,
        "html": served.built.html,
        "photos": photo_addresses(named_photos(served.fixtures, served.shared_replies), _PHOTO_BYTES),
        "fixtures": fixtures
        or [{"name": "none", "input": {}, "result": served.default_result, "replies": []}],
        "replies": replies(served.shared_replies),
    }
