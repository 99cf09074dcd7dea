"""Rewrites the text that would end a script element early, each in the way that its place in the code allows."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_UNSAFE = re.compile(rb"<(?=/script|!--)", re.IGNORECASE)
_VALID_ESCAPES = re.compile(
    rb"(?:[^\\]|\\(?:[^xu\d]|0(?!\d)|x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{0*(?:10|[\da-fA-F])?[\da-fA-F]{1,4}\}))*+"
)

# The bytes from one offset to another, and what replaces them.
_Edit = tuple[int, int, bytes]


def safe_in_script(code: str) -> str:
    """The same program on the same lines, with no `</script` or `<!--` in it."""
    source = code.encode()
    if not _UNSAFE.search(source):
        return code
    # The parser is slow to load, and most runs never need it.
    from designer.builder.js_syntax import parse

    root = parse(source)
    edits = {edit for found in _UNSAFE.finditer(source) for edit in _edits(root, source, found.start())}
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        pieces += [source[done:start], text]
        done = end
    # What is left stands in a string, an untagged template or a comment, where the backslash changes nothing.
    return _UNSAFE.sub(rb"<\\", b"".join([*pieces, source[done:]])).decode()


def _edits(root: "Node", source: bytes, at: int) -> Iterator[_Edit]:
    from designer.builder.js_syntax import is_tagged

    node = root.descendant_for_byte_range(at, at + 1) or root
    literal = node.parent or root
    if literal.type == "regex":
        # An escape would show in its `source`, and would break a lookbehind such as `(?<!--)`.
        pattern, _, flags = source[literal.start_byte + 1 : literal.end_byte].rpartition(b"/")
        yield literal.start_byte, literal.end_byte, b' new RegExp(%b,"%b")' % (_quoted(pattern), flags)
    elif literal.type == "template_string":
        if is_tagged(literal):
            yield from _as_arguments(literal, source)
    elif literal.type != "string" and node.type not in ("comment", "hash_bang_line"):
        # Between tokens `<!--` opens a comment, and `</script` compares with a regular expression.
        yield at, at + 1, b"//" if source.startswith(b"<!", at) else b"< "


def _quoted(text: bytes) -> bytes:
    return json.dumps(re.sub(r"\r\n?", "\n", text.decode())).encode()


def _as_arguments(template: "Node", source: bytes) -> Iterator[_Edit]:
    """A tag can read its template as typed, so it is called with the arguments that the template would give."""
    holes = [child for child in template.children if child.type == "template_substitution"]
    edges = [template.start_byte + 1]
    for hole in holes:
        edges += [hole.start_byte, hole.start_byte + 2, hole.end_byte - 1, hole.end_byte]
    edges.append(template.end_byte - 1)
    spans = list(pairwise(edges))[::4]
    texts = [source[start:end] for start, end in spans]
    cooked = b",".join(
        b"`%b`" % text if _VALID_ESCAPES.fullmatch(text) else b"void 0" + b"\n" * text.count(b"\n")
        for text in texts
    )
    # Each place in the code passes the same frozen array every time, and tags cache by it.
    place = b"%b:%d" % (hashlib.sha256(source).hexdigest()[:8].encode(), template.start_byte)
    strings = (
        b'globalThis[Symbol.for("%b")]??=Object.freeze(Object.defineProperty([%b],"raw",'
        b"{value:Object.freeze([%b])}))" % (place, cooked, b",".join(map(_quoted, texts)))
    )
    for number, (start, end) in enumerate(spans):
        before = b")" if number else b"(" + strings
        yield (
            (start - 1, end + 1, before + b")")
            if number == len(holes)
            else (start - 1, end + 2, before + b",(")
        )
