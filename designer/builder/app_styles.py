"""An app's three style sheets: the theme's tokens, the template's rules and the app's own."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from designer.base import bundled
from designer.base.files import exists
from designer.builder.css_rules import css_of
from designer.builder.styles import STYLE_COPY, load_styles
from designer.builder.unused import added_names, used_styles, variables_in, without_unused_tokens
from designer.project.model import App, Project
from designer.theme.token_files import load_theme

# Claude asks for a clear page. Under a host that sends no colours --clear is invalid, and the page keeps its own.
_CLEAR_PAGE = "body{--clear:rgb(from var(--color-background-primary) r g b/0);background:var(--clear,var(--bg-primary))}"


def app_sheets(project: Project, app: App, files: Sequence[Path], page: str, own_script: str) -> list[str]:
    """`files` are the shipped sheets, the template's first. `page` is the app's HTML without its styles."""
    seen, added = set[Path](), ""
    sheets = [load_styles(file, bundled.TEMPLATES, seen) for file in files]
    if exists(app.path / STYLE_COPY):
        copy = load_styles(app.path / STYLE_COPY, project.root)
        # The user's script may take its classes from the data.
        added = added_names(copy, sheets[0]) if own_script.strip() else ""
        sheets[0] = copy
    shipped, variables = used_styles(tuple(chain(*sheets)), f"{page} {added}")
    own = load_styles(app.path / "style.css", project.root) if exists(app.path / "style.css") else ()
    theme = load_theme(project.root / "theme", project.root)
    backdrops = [tokens.get("bg-primary") for tokens in theme.tokens.values()]
    if all(token and token.from_host for token in backdrops) and not exists(app.path / STYLE_COPY):
        shipped += _CLEAR_PAGE
    theme = without_unused_tokens(theme, f"{page} {variables} {variables_in(own)}", own_script)
    # The app's own is present even when empty, so that the first edit can be patched in like any other.
    return [theme.css(), shipped, css_of(own)]
