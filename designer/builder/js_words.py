"""The fixed words of the runtime, which its modules mark as `t("Save")` or t(`Show ${count} more`)."""

import json
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from designer.builder.js_scopes import text_of
from designer.builder.js_syntax import mistake, operands, parse

_IMPORT = '/words.js"'


def marked_words(source: str, path: Path) -> list[str]:
    """Each with `{0}`, `{1}` and so on for its values."""
    found = _calls(parse(source.encode()), path) if _IMPORT in source else ()
    return [_message(literal)[0] for _, literal in found]


def without_marks(source: str, path: Path, *, translated: bool) -> str:
    """An app with no languages gets the bare literals. Any other gets calls with the values set apart."""
    if _IMPORT not in source:
        return source
    data = source.encode()
    edits: list[tuple[int, int, str]] = []
    for call, literal in _calls(parse(data), path):
        message, values = _message(literal)
        if not translated:
            edits += [(call.start_byte, literal.start_byte, ""), (literal.end_byte, call.end_byte, "")]
        elif literal.type == "template_string":
            starts = [literal.start_byte, *(value.end_byte for value in values)]
            ends = [*(value.start_byte for value in values), literal.end_byte]
            texts = [json.dumps(message, ensure_ascii=False) + ",", *[","] * len(values)]
            texts[-1] = texts[-1][:-1]
            edits += zip(starts, ends, texts, strict=True)
    # Line breaks move to after the word, where `return` cannot take them for its end.
    for start, end, text in sorted(edits, reverse=True):
        breaks = b"\n" * data.count(b"\n", start, end)
        if breaks and not text and data[start : start + 2] == b"t(":
            line_end = data.index(b"\n", end)
            data = data[:line_end] + breaks + data[line_end:]
            breaks = b""
        data = data[:start] + text.encode() + breaks + data[end:]
    return data.decode()


def _calls(node: Node, path: Path) -> Iterator[tuple[Node, Node]]:
    if b"t(" not in (node.text or b""):
        return
    if node.type == "call_expression" and text_of(node.children[0]) == "t":
        given = operands(node.children[-1])
        if [one.type for one in given] not in (["string"], ["template_string"]):
            raise mistake("t() takes one string or template literal", path, node)
        yield node, given[0]
    for child in node.named_children:
        yield from _calls(child, path)


def _message(literal: Node) -> tuple[str, list[Node]]:
    text, values = "", list[Node]()
    for part in literal.named_children:
        if part.type == "template_substitution":
            text += f"{{{len(values)}}}"
            values.append(operands(part)[0])
        elif part.type == "escape_sequence":
            text += text_of(part).encode().decode("unicode_escape")
        else:
            text += text_of(part)
    return text, values
