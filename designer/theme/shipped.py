"""The themes that ship, and putting another theme in the place of a project's."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import visible
from designer.base.json_edit import remove_json, set_json
from designer.theme.accent import ACCENT_ROLES
from designer.theme.documents import node_of, pair_nodes, token_node
from designer.theme.model import SCHEMES, Theme
from designer.theme.token_files import EXTENSION, load_theme, our_extension, theme_from_texts

DEFAULT_THEME = "localbosses"
BASE_FILE = "base.tokens.json"
OUR_KEYS = ("$extensions", EXTENSION)


def shipped_names() -> list[str]:
    names = [folder.name for folder in visible(bundled.THEMES, "*") if folder.is_dir()]
    return sorted(names, key=lambda name: name != DEFAULT_THEME)


def theme_title(name: str) -> str:
    return "LocalBosses" if name == DEFAULT_THEME else name.replace("-", " ").capitalize()


@cache
def shipped_theme(name: str = DEFAULT_THEME) -> Theme:
    if name not in shipped_names():
        raise DesignerError(f"there is no theme named {name!r}. The themes are: {', '.join(shipped_names())}")
    return load_theme(bundled.THEMES / name, bundled.THEMES)


def shipped_files(root: Path, name: str) -> dict[Path, str]:
    """The token files that give the project at `root` a shipped theme. The folder need not exist yet."""
    return replacing_files(root, shipped_theme(name))


def present_theme(root: Path) -> Theme | None:
    """None for one that is missing or broken, as taking another theme is also the way out of that."""
    try:
        return load_theme(root / "theme", root)
    except DesignerError:
        return None


def replacing_files(root: Path, new: Theme) -> dict[Path, str]:
    """The files that give the project this theme, and keep the tokens that its designer added."""
    folder = root / "theme"
    texts = {folder / file.name: text for file, text in new.sources.items()}
    if (old := present_theme(root)) is None:
        return texts
    texts = _with_own_tokens(old, new, texts)
    theme_from_texts(texts)
    return {file: text for file, text in texts.items() if text != old.sources.get(file)}


def _with_own_tokens(old: Theme, new: Theme, replaced: Mapping[Path, str]) -> dict[Path, str]:
    texts = {**old.sources, **replaced}
    base = next(file for file in replaced if file.name == BASE_FILE)
    own = old.tokens["dark"].keys() - new.tokens["dark"].keys() - ACCENT_ROLES.keys()
    tokens = {(token.file, token.keys): token for scheme in SCHEMES for token in old.tokens[scheme].values()}
    # Where roles were put in groups, an alias such as {bg.primary} would name nothing in the new theme.
    regrouped = any(len(token.keys) > 1 for token in tokens.values() if token.name not in own)
    for token in tokens.values():
        if token.name in own and token.file in replaced:
            # A token that its group inherits is not written in the file.
            node = (not regrouped and node_of(old.sources[token.file], token)) or token_node(token)
            # Its type may have come from a group.
            typed = {"$type": token.kind} | node if token.kind else node
            texts[token.file] = set_json(texts[token.file], token.keys, typed)
        elif token.name not in own and token.file not in replaced:
            texts[token.file] = remove_json(texts[token.file], token.keys)
    for file in texts.keys() - replaced.keys():
        if our_extension(json.loads(texts[file])):
            texts[file] = remove_json(texts[file], OUR_KEYS)

    if pairs := [pair for pair in old.pairs if own & {pair.foreground, pair.background, pair.tint}]:
        for at, node in enumerate(pair_nodes(pairs), len(pair_nodes(new.pairs))):
            texts[base] = set_json(texts[base], [*OUR_KEYS, "pairs", at], node)
    if banned := [colour for colour in old.banned if colour not in (*shipped_theme().banned, *new.banned)]:
        hexes = [colour.hex for colour in (*new.banned, *banned)]
        texts[base] = set_json(texts[base], [*OUR_KEYS, "banned"], hexes)
    return texts


def renamed(theme: Theme, name: str) -> dict[Path, str]:
    """Changes the name where a file gives one."""
    named = {file: text for file, text in theme.sources.items() if "name" in our_extension(json.loads(text))}
    return {file: set_json(text, [*OUR_KEYS, "name"], name) for file, text in named.items()}
