"""Takes back a theme that `theme export` wrote, with nothing mapped or derived."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.json_edit import set_json
from designer.theme.accent import ACCENT_ROLES, with_accent_roles
from designer.theme.documents import token_text
from designer.theme.edits import edited, set_tokens
from designer.theme.importing.literals import colour_in
from designer.theme.model import SCHEMES, Theme
from designer.theme.shipped import BASE_FILE, renamed, shipped_names, shipped_theme
from designer.theme.token_files import our_extension, theme_from_texts
from designer.theme.values import colour_value, font_names

_LIGHT = ':root[data-theme="light"]'


def own_tokens(document: Mapping[str, Any], file: Path) -> Theme | None:
    if not our_extension(document) or not all(isinstance(document.get(scheme), dict) for scheme in SCHEMES):
        return None
    texts = {Path(BASE_FILE): token_text({key: part for key, part in document.items() if key not in SCHEMES})}
    for scheme in SCHEMES:
        text = token_text(document[scheme]).replace(f'"$ref": "#/{scheme}/', '"$ref": "#/')
        texts[Path(f"{scheme}.tokens.json")] = text
    try:
        return theme_from_texts(texts)
    except DesignerError as error:
        raise DesignerError(error.problem.cause, file) from None


def own_css(blocks: Mapping[str, Mapping[str, str]], file: Path, current: Theme | None) -> Theme | None:
    """CSS holds only values, so pairs and descriptions come from the known theme that is most like it."""
    dark = {name.removeprefix("--"): css for name, css in blocks.get(":root", {}).items()}
    if _LIGHT not in blocks or not dark.keys() >= shipped_theme().colours("dark").keys():
        return None
    values = {
        "dark": dark,
        "light": dark | {name.removeprefix("--"): css for name, css in blocks[_LIGHT].items()},
    }

    def differences(theme: Theme) -> list[tuple[Any, str, str]]:
        return [
            (scheme, name, css)
            for scheme in SCHEMES
            for name, css in values[scheme].items()
            if name not in theme.tokens[scheme] or theme.tokens[scheme][name].css != css
        ]

    if current and not differences(current):
        return current
    theme = like = min(map(shipped_theme, shipped_names()), key=lambda each: len(differences(each)))
    if dark.keys() >= ACCENT_ROLES.keys():
        theme = with_accent_roles(theme)
    try:
        # Twice, since a tint that was right moves when the colour that it follows is set.
        for followers_too in (False, True):
            for scheme, name, css in differences(theme):
                token = theme.tokens[scheme].get(name)
                if not token or (not token.colour and values["dark"].get(name) != values["light"][name]):
                    theme = _with_token(theme, scheme, name, css)
                elif followers_too or not token.follows:
                    theme = edited(theme, set_tokens(theme, [(scheme, name, css)]))
    except DesignerError as error:
        raise DesignerError(error.problem.cause, file) from None
    return theme if theme is like else edited(theme, renamed(theme, file.stem))


def _with_token(theme: Theme, scheme: str, name: str, css: str) -> Theme:
    node: dict[str, Any] = {"$value": css}
    if colour := colour_in(css):
        node = {"$type": "color", "$value": colour_value(colour)}
    elif '"' in css:
        node = {"$type": "fontFamily", "$value": font_names(css)}
    file = next(file for file in theme.sources if file.name.startswith(scheme))
    return edited(theme, {file: set_json(theme.sources[file], [name], node)})
