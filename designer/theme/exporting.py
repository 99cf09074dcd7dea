"""A theme as one token file, or as CSS."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.outputs import CHECKSUM, Owner, Written, checksum_owner, with_checksum, write_outputs
from designer.theme.documents import pair_nodes, token_node, token_text
from designer.theme.model import SCHEMES, Scheme, Theme
from designer.theme.token_files import EXTENSION

_CSS_RULE = r" \{\n  color-scheme: \w+;\n(  --.*;\n)*\}\n"
_OUR_CSS = re.compile(rf':root{_CSS_RULE}\n:root\[data-theme="light"\]{_CSS_RULE}')


def export_theme(theme: Theme, file: Path, *, force: bool = False) -> Written:
    """The file's ending chooses the form."""
    if file.suffix.lower() not in (".css", ".json", ".tokens"):
        raise DesignerError("end the name with .tokens.json for a token file, or .css for CSS", file)
    if file.resolve().parent in {own.resolve().parent for own in theme.sources}:
        raise DesignerError("this is the theme's own folder, where a copy would be read as part of it", file)
    if file.suffix.lower() == ".css":
        text = f"{css_text(theme)}\n/* {CHECKSUM} */\n"
    else:
        document = json.loads(tokens_text(theme))
        document["$extensions"][EXTENSION]["checksum"] = CHECKSUM
        text = token_text(document)

    def owner_of(_: Path, content: bytes) -> Owner:
        return checksum_owner(content) or _owner_by_form(theme, content)

    file = file.resolve()
    return write_outputs({file: with_checksum(text)}, file.parent, owner_of, force=force)


def _owner_by_form(theme: Theme, content: bytes) -> Owner:
    """The first release wrote no checksum."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        text = content.decode().replace("\r\n", "\n")
        if text in (css_text(theme), tokens_text(theme)):
            return Owner.US
        if _OUR_CSS.fullmatch(text):
            return Owner.PROBABLY_US
        document = json.loads(text)
        last_keys = list(document)[-3:] == [*SCHEMES, "$extensions"]
        if last_keys and "pairs" in document["$extensions"][EXTENSION] and token_text(document) == text:
            return Owner.PROBABLY_US
    return Owner.USER


def tokens_text(theme: Theme) -> str:
    """Colours, and whatever else differs, are in the groups `dark` and `light`."""
    dark, light = (theme.tokens[scheme] for scheme in SCHEMES)
    shared = [name for name, token in dark.items() if not token.colour and token.css == light[name].css]
    document: dict[str, Any] = {name: token_node(dark[name]) for name in shared}
    for scheme in SCHEMES:
        tokens = theme.tokens[scheme]
        document[scheme] = {name: token_node(tokens[name], scheme) for name in dark if name not in shared}
    banned = {"banned": [colour.hex for colour in theme.banned]} if theme.banned else {}
    document["$extensions"] = {EXTENSION: {"name": theme.name, **banned, "pairs": pair_nodes(theme.pairs)}}
    return token_text(document)


def css_text(theme: Theme) -> str:
    """The variables that apps get: dark by default, and what differs under `data-theme="light"`."""

    def rule(selector: str, scheme: Scheme, names: list[str]) -> str:
        lines = "".join(f"  --{name}: {theme.tokens[scheme][name].css};\n" for name in names)
        return f"{selector} {{\n  color-scheme: {scheme};\n{lines}}}\n"

    dark, light = (theme.tokens[scheme] for scheme in SCHEMES)
    differing = [name for name in dark if dark[name].css != light[name].css]
    return rule(":root", "dark", list(dark)) + "\n" + rule(':root[data-theme="light"]', "light", differing)
