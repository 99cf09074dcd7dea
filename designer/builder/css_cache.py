"""Parses each style sheet once. The templates' are kept between runs, so that a launch needs no parser."""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.cache import cache_folder
from designer.base.errors import DesignerError
from designer.base.files import read_bytes, write_atomically
from designer.builder.css_rules import Rule, Rules, parse_rules
from designer.builder.css_selectors import Selector
from designer.builder.css_syntax import check_syntax
from designer.builder.script_cache import builder_hash


@lru_cache(maxsize=256)
def parsed_sheet(path: Path, source: str) -> Rules:
    if not path.is_relative_to(bundled.TEMPLATES):
        # CSS reads a NUL as the replacement character.
        return parse_rules(check_syntax(path, source.replace("\0", "\ufffd")))
    # One entry for each file, so the folder never needs clearing.
    file = cache_folder("styles") / f"{hashlib.sha256(bytes(path)).hexdigest()}.json"
    with suppress(DesignerError, ValueError, TypeError):
        builder, kept_source, kept = json.loads(read_bytes(file))
        if (builder, kept_source) == (builder_hash(), source):
            return _restored(kept)
    rules = parse_rules(check_syntax(path, source))
    with suppress(DesignerError, OSError):
        write_atomically(file, json.dumps([builder_hash(), source, rules]))
    return rules


def _restored(rules: list[Any]) -> Rules:
    return tuple(
        Rule(
            head,
            None if body is None else _restored(body),
            keyword,
            tuple(Selector(text, tuple(names), tuple(tags), valid) for text, names, tags, valid in selectors),
            tuple(variables),
            escapes_parent,
            tuple(imports),
        )
        for head, body, keyword, selectors, variables, escapes_parent, imports in rules
    )
