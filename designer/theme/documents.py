"""A theme's tokens and pairs as design-token JSON."""

import json
import re
from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from typing import Any

from designer.base.parsing import pretty_json
from designer.theme.model import Pair, Token
from designer.theme.token_files import EXTENSION
from designer.theme.values import colour_value

# A list of plain values, a dimension or a reference, as pretty_json spreads it over lines.
_SHORT = re.compile(r'\[\n(?:[^\n\[{]*\n)+? *\]|\{\n *(?:"value": .*\n *"unit"|"\$ref"): .*\n *\}')


def token_text(document: Any) -> str:
    """Indented JSON in which short values stay on one line."""

    def joined(found: re.Match[str]) -> str:
        first, *middle, last = (line.strip() for line in found[0].split("\n"))
        return first + " ".join(middle) + last if first == "[" else " ".join((first, *middle, last))

    return _SHORT.sub(joined, pretty_json(document))


def node_of(text: str, token: Token) -> dict[str, Any]:
    """The token as this file has it; empty where it has not."""
    node: dict[str, Any] = reduce(lambda group, key: group.get(key, {}), token.keys, json.loads(text))
    return node


def token_node(token: Token, group: str = "") -> dict[str, Any]:
    """A token that stands alone, but for the colour that it follows, which is in the same group."""
    value = colour_value(token.colour) if token.colour else token.value
    if token.follows:
        value["components"] = {"$ref": f"#/{group and group + '/'}{token.follows}/$value/components"}
    node = {
        "$type": token.kind,
        "$description": token.description or None,
        "$value": value,
        "$extensions": {EXTENSION: {"css": token.host_css}} if token.host_css else None,
    }
    return {key: part for key, part in node.items() if part is not None}


def pair_nodes(pairs: Iterable[Pair]) -> list[dict[str, Any]]:
    runs = groupby(pairs, lambda pair: (pair.use, pair.foreground, pair.tint, pair.required))
    return [
        {
            "use": use,
            "foreground": foreground,
            **({"tint": tint} if tint else {}),
            "backgrounds": [pair.background for pair in run],
            "ratio": int(ratio) if ratio == int(ratio) else ratio,
        }
        for (use, foreground, tint, ratio), run in runs
    ]
