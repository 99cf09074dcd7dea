"""Finds the mistakes in a style sheet."""

from pathlib import Path
from typing import Any

import tinycss2

from designer.base.errors import DesignerError

_SENTINEL = "end-of-sheet"
_CAUSES = {
    "bad-string": "a quote is never closed",
    "bad-url": "a url() is malformed",
    **{closer: f"this {closer} closes nothing" for closer in "})]"},
}


def check_syntax(path: Path, source: str) -> None:
    """Browsers skip broken CSS in silence; a designer needs to hear of it."""
    # CSS closes whatever is open at the end of the file, so a rule added there shows whether anything was.
    *rules, last = tinycss2.parse_stylesheet(f"{source}\n{_SENTINEL}{{}}", skip_whitespace=True)
    try:
        _check_nodes(path, rules)
    except RecursionError:
        raise DesignerError("the rules are nested too deeply", path) from None
    if tinycss2.serialize(getattr(last, "prelude", [])).strip() != _SENTINEL:
        cause = "what starts here is never closed; look for a missing or extra }, ) or */"
        raise DesignerError(cause, path, last.source_line)


def _check_nodes(path: Path, nodes: list[Any]) -> None:
    for node in nodes:
        parts = [node, *getattr(node, "prelude", []), *(node.value if node.type == "declaration" else [])]
        for part in parts:
            if part.type == "error":
                cause = _CAUSES.get(part.kind, 'expected "property: value;" here')
                raise DesignerError(
                    f"this is not valid CSS: {cause}", path, part.source_line, part.source_column
                )
        if node.type == "declaration" and not node.name.startswith("--") and ":" in node.value:
            raise DesignerError("this is not valid CSS: a ; is missing after this", path, node.source_line)
        if getattr(node, "content", None):
            inner = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
            _check_nodes(path, inner)
