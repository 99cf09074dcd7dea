"""mcp-apps.json: what a server must register. `tool` and `resource` are in the protocol's own shape."""

import hashlib
from collections.abc import Sequence

from designer.host.mcp_apps import PROTOCOL_VERSION
from designer.live.served_app import ServedApp, app_only_tools
from designer.live.tools import EXTENSION, Json
from designer.project.fixtures import Fixture
from designer.project.model import Project

MANIFEST_FILE = "mcp-apps.json"
SPEC_FILE = "SPEC.md"
REVIEW_FILE = "review.html"


def html_path(served: ServedApp) -> str:
    return f"app-ui/{served.app.name}.html"


def schema_path(served: ServedApp) -> str:
    return f"schemas/{served.app.name}.schema.json"


def fixture_path(served: ServedApp, fixture: Fixture) -> str:
    return f"test-fixtures/{served.app.name}/{fixture.name}.json"


def manifest_of(project: Project, served_apps: Sequence[ServedApp]) -> Json:
    apps = [served for served in served_apps if not served.built.provenance.is_page]
    return {
        "format": 1,
        "name": project.name,
        "extension": EXTENSION,
        "protocolVersion": PROTOCOL_VERSION,
        "apps": [
            _files(served) | {"tool": served.tool, "resource": served.resource, "calls": list(served.calls)}
            for served in apps
        ],
        "appOnlyTools": [tool for tool, _ in app_only_tools(apps)],
    }


def _files(served: ServedApp) -> Json:
    return {
        "name": served.app.name,
        "title": served.app.title,
        "type": served.app.template,
        "file": html_path(served),
        "size": served.built.size,
        "sha256": hashlib.sha256(served.built.html.encode()).hexdigest(),
        "schema": schema_path(served),
        "fixtures": [fixture_path(served, fixture) for fixture in served.fixtures],
    }
