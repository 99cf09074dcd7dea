"""A mapping's paths and formats as a layout's expressions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from designer.infer.bindings import FORMAT_FILTERS, filtered, joined, members, quoted
from designer.infer.paths import is_blank, paths_in, read_all

_JOINT = re.compile(r'(\||\s\+\s)(?=(?:[^"]*"[^"]*")*[^"]*$)')
_KEYWORDS = {
    "money": ("minor_units", "decimals"),
    "percent": ("fraction", "decimals"),
    "number": ("decimals",),
}


def in_item(path: str, list_path: str) -> str:
    """The part of a path inside one item of a list, or inside the object at a `list_path` that ends in a dot."""
    if not list_path:
        return path.removeprefix("[]")
    prefix = list_path if re.search(r"\[(1:)?\]|\.$", list_path) else f"{list_path}[]"
    return "".join(piece.removeprefix(prefix) for piece in _JOINT.split(path))


def values_at(holders: Sequence[Any], path: str) -> list[Any]:
    """What the path finds in these, but for blanks."""
    found = (value for steps in paths_in(path) or [()] for one in holders for value in read_all(one, steps))
    return [value for value in found if not is_blank(value)]


def first_of(expressions: Sequence[str], *, numeric: bool = False) -> str:
    """Zero is a value, so figures give way only where they are missing."""
    first, *others = dict.fromkeys(expressions)
    if numeric:
        return first + "".join(f" | default({other})" for other in others)
    return f"({' or '.join([first, *others])})" if others else first


def expression(path: str, root: str = "data", list_path: str = "", *, numeric: bool = False) -> str:
    """`root` names the data, or one item of the list at `list_path`."""
    pieces = _JOINT.split(in_item(path, list_path) if root != "data" else path)
    choices: list[list[str]] = [[]]
    for piece in pieces:
        if piece == "|":
            choices.append([])
        elif piece.strip() != "+":
            steps = next(iter(paths_in(piece)), ())
            # The object holds a time's zone, or the day of an event that has no time.
            if steps[1:] and (steps[-1] == "dateTime" or (steps[-1] == "date" and ".dateTime" in path)):
                steps = steps[:-1]
            choices[-1].append(members(root, steps))
    return first_of([one[0] if len(one) == 1 else joined(one, " ") for one in choices], numeric=numeric)


def formatted(entry: Mapping[str, Any], value: str, root: str = "data", list_path: str = "") -> str:
    """The expression `value` through the filter for a mapped field's format, if that has one."""
    if (name := entry.get("format")) not in FORMAT_FILTERS:
        return value
    keywords = {}
    if name == "money" and (currency := entry.get("currency")):
        is_code = re.fullmatch(r"[A-Z]{3}|usd|eur|gbp|jpy|chf|cad|aud|cny|inr", currency)
        keywords["currency"] = quoted(currency) if is_code else expression(currency, root, list_path)
    for key in _KEYWORDS.get(name, ()):
        if type(given := entry.get(key)) is int or given is True:
            keywords[key] = str(given).lower()
    return filtered(value, name, **keywords)
