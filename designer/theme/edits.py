"""Sets tokens.

Each function returns the new text of the files that change, with the rest of each as it was.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.json_edit import locate, remove_json, set_json
from designer.theme.colour import Colour, parse_colour
from designer.theme.documents import node_of
from designer.theme.model import SCHEMES, Scheme, Theme, Token
from designer.theme.needs import followers
from designer.theme.token_files import EXTENSION, our_extension, schemes_of, theme_from_texts
from designer.theme.values import colour_value, dimension_value, font_names, to_css, to_pixels

# A colour; a number, which for a dimension is in px; a font stack; or any of these as CSS text.
Value = Colour | float | Sequence[str] | str
# With no scheme, the token changes in both.
TokenEdit = tuple[Scheme | None, str, Value]


def set_token(theme: Theme, scheme: Scheme | None, name: str, value: Value) -> dict[Path, str]:
    return set_tokens(theme, [(scheme, name, value)])


def set_tokens(theme: Theme, changes: Iterable[TokenEdit]) -> dict[Path, str]:
    """A colour changes in its scheme alone. Another token that both schemes share stays shared.

    A token that followed another, or the host, stops following when it is given a value of its own.
    """
    texts = dict(theme.sources)
    for scheme, written_name, given in changes:
        name = written_name.removeprefix("--")
        for each in [scheme] if scheme else SCHEMES:
            token = theme.tokens[each].get(name)
            if token is None:
                raise DesignerError(f"the theme has no token named {name!r}")
            value = _checked(token, given)
            if not isinstance(value, Colour):
                texts[token.file] = _with_value(texts[token.file], token, value)
                continue
            file = _file_of_scheme(texts, token, scheme) if scheme else token.file
            texts[file] = _with_colour(texts.get(file, "{}\n"), token, value)
            for follower in (theme.tokens[each][other] for other in followers(theme, each, name)):
                if follower.file == file and _borrows(node_of(texts[file], follower)):
                    texts[file] = set_json(texts[file], [*follower.keys, "$value", "hex"], value.hex)
    return {file: text for file, text in texts.items() if text != theme.sources.get(file)}


def edited(theme: Theme, files: Mapping[Path, str | None]) -> Theme:
    """The theme as it will be once these files are written."""
    texts = {**theme.sources, **files}
    return theme_from_texts({file: text for file, text in texts.items() if text is not None})


def _checked(token: Token, value: Value) -> Any:
    """The value in the form that the token's type takes."""
    result: Any = value
    try:
        if token.colour:
            return value if isinstance(value, Colour) else parse_colour(str(value))
        if token.kind == "fontFamily" and isinstance(value, str):
            result = font_names(value)
        elif isinstance(value, str | int | float) and (number := to_pixels(str(value))) is not None:
            length = dimension_value(number)
            result = (
                length if token.kind == "dimension" else value if isinstance(value, str) else length["value"]
            )
        elif isinstance(value, tuple):
            result = list(value)
        if not to_css(token.kind, result):
            raise ValueError("a value is needed")
    except ValueError as error:
        raise DesignerError(f"--{token.name} cannot take this value: {error}") from None
    return int(result) if token.kind == "fontWeight" and str(result).isdecimal() else result


def _file_of_scheme(texts: Mapping[Path, str], token: Token, scheme: Scheme) -> Path:
    if schemes_of(token.file) == {scheme}:
        return token.file
    own = [file for file in sorted(texts) if schemes_of(file) == {scheme}]
    return own[-1] if own else token.file.with_name(f"{scheme}.tokens.json")


def _borrows(node: Mapping[str, Any]) -> bool:
    value = node.get("$value")
    return isinstance(value, dict) and isinstance(value.get("components"), dict) and "hex" in value


def _with_value(text: str, token: Token, value: Any) -> str:
    node = node_of(text, token)
    old, keys = node.get("$value"), [*token.keys, "$value"]
    if isinstance(old, dict) and isinstance(value, dict) and old.keys() >= {"value", "unit"}:
        in_rem = old["unit"] == "rem"
        length = dimension_value(value["value"] / 16, "rem") if in_rem else value
        text = set_json(set_json(text, [*keys, "value"], length["value"]), [*keys, "unit"], length["unit"])
    else:
        text = set_json(text, keys, value)
    return _detached(text, token, node)


def _with_colour(text: str, token: Token, colour: Colour) -> str:
    node = node_of(text, token)
    old, new, keys = node.get("$value"), colour_value(colour), [*token.keys, "$value"]
    if not node:
        return set_json(text, list(token.keys), {"$type": "color", "$value": new})
    if isinstance(old, str) and not token.follows:
        text = set_json(text, keys, colour.hex_with_alpha)
    elif not isinstance(old, dict) or "$ref" in old:
        text = set_json(text, keys, new)
    else:
        if token.colour and token.colour.hex == colour.hex:
            new = {"alpha": new["alpha"]} if "alpha" in new else {}
        if "alpha" in old:
            new.setdefault("alpha", 1)
        span = locate(text, keys)[-1]
        value = text[span.start : span.end]
        for key, part in new.items():
            value = set_json(value, [key], part) if old.get(key) != part else value
        text = text[: span.start] + value + text[span.end :]
    return _detached(text, token, node)


def _detached(text: str, token: Token, node: Mapping[str, Any]) -> str:
    """Takes out what would override the value just set, and keeps the type that an alias had lent."""
    old = node.get("$value", node)
    is_alias = "$ref" in old if isinstance(old, dict) else str(old).startswith("{")
    if "$ref" in node:
        text = remove_json(text, [*token.keys, "$ref"])
    if (is_alias or not node) and token.kind and "$type" not in node:
        text = set_json(text, [*token.keys, "$type"], token.kind)
    if "css" in our_extension(node):
        alone = node["$extensions"] == {EXTENSION: {"css": our_extension(node)["css"]}}
        text = remove_json(text, [*token.keys, "$extensions", *([] if alone else [EXTENSION, "css"])])
    return text
