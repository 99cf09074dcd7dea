"""What was opened, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError, Problem
from designer.theme.model import Scheme, Theme
from designer.theme.token_files import load_theme

FORMAT = 1
PROJECT_FILE = "designer.toml"
# To double-click. Windows and macOS know a file only by its suffix, and .toml belongs to other programs.
OPENER_SUFFIX = ".mcpdesign"
APP_FILE = "app.toml"
MARKUP_FILE = "app.html.j2"
LAYOUT_FILE = "layout.json"
VARIANTS = "variants"
BASELINES = "baselines"
DEFAULT_WIDTHS = (280, 400, 600, 800)
DEFAULT_HOST = "generic"


@dataclass(frozen=True)
class App:
    """A folder under apps/ or, when `plain`, somebody's HTML file. `path` is that folder or file."""

    name: str
    title: str
    path: Path
    plain: bool = False
    template: str = ""
    tool: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    mapping: Mapping[str, Any] = field(default_factory=dict)
    # All of app.toml.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # A broken app.toml costs that app, not the project.
    problem: Problem | None = None
    # A layout in variants/ that draws it in place of layout.json. Only the window sets this.
    variant: str = ""

    @property
    def layout_file(self) -> Path:
        return self.path / VARIANTS / f"{self.variant}.json" if self.variant else self.path / LAYOUT_FILE

    # An app on a development server has its address, and perhaps a fixture that the user named.
    url: str = ""
    data: Path | None = None


@dataclass(frozen=True)
class Project:
    """`path` is what the user opened; `root` is the folder that holds it."""

    path: Path
    root: Path
    name: str
    apps: tuple[App, ...]
    plain: bool = False
    widths: tuple[int, ...] = DEFAULT_WIDTHS
    host: str = DEFAULT_HOST
    # All of designer.toml.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # What apps show where the host names no scheme.
    scheme: Scheme = "dark"

    def find(self, name: str | None) -> App | None:
        return next((app for app in self.apps if app.name == name), None)

    def app(self, name: str) -> App:
        if app := self.find(name):
            return app
        names = ", ".join(app.name for app in self.apps) or "none"
        raise DesignerError(f"there is no app named {name!r}. The apps are: {names}")

    def read_theme(self) -> Theme | None:
        """Plain HTML has no theme."""
        return None if self.plain else load_theme(self.root / "theme", self.root)
