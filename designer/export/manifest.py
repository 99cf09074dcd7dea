"""mcp-apps.json: what a server must register. `tool` and `resource` are in the protocol's own shape."""

import hashlib
from collections.abc import Sequence

from designer.host.mcp_apps import PROTOCOL_VERSION
from designer.live.offer import Offer, app_only_tools
from designer.live.tools import EXTENSION, Json
from designer.project.fixtures import Fixture
from designer.project.model import Project

MANIFEST_FILE = "mcp-apps.json"


def html_path(offer: Offer) -> str:
    return f"app-ui/{offer.app.name}.html"


def schema_path(offer: Offer) -> str:
    return f"schemas/{offer.app.name}.schema.json"


def fixture_path(offer: Offer, fixture: Fixture) -> str:
    return f"test-fixtures/{offer.app.name}/{fixture.name}.json"


def manifest_of(project: Project, offers: Sequence[Offer]) -> Json:
    apps = [offer for offer in offers if not offer.built.standalone]
    return {
        "format": 1,
        "name": project.name,
        "extension": EXTENSION,
        "protocolVersion": PROTOCOL_VERSION,
        "apps": [
            _files(offer) | {"tool": offer.tool, "resource": offer.resource, "calls": list(offer.calls)}
            for offer in apps
        ],
        "appOnlyTools": [tool for tool, _ in app_only_tools(apps)],
    }


def _files(offer: Offer) -> Json:
    return {
        "name": offer.app.name,
        "title": offer.app.title,
        "type": offer.app.template,
        "file": html_path(offer),
        "size": offer.built.size,
        "sha256": hashlib.sha256(offer.built.html.encode()).hexdigest(),
        "schema": schema_path(offer),
        "fixtures": [fixture_path(offer, fixture) for fixture in offer.fixtures],
    }
