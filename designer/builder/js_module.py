"""Reads one JavaScript module into top-level statements, shrunk but still traceable to their lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from designer.builder.js_scopes import text_of
from designer.builder.js_shrinker import Shrinker, Statement, mistake

_LANGUAGE = Language(tree_sitter_javascript.language())


@dataclass(frozen=True, eq=False)
class Module:
    # The files that it imports, in order, and for each imported name its file and its name there.
    files: tuple[str, ...]
    imports: dict[str, tuple[str, str]]
    statements: tuple[Statement, ...]


def parse_module(path: Path, source: str, features: frozenset[str] = frozenset()) -> Module:
    """Apps share the work on a module unless it asks about a feature in which they differ."""
    asked = features if "uses(" in source else ()
    return _parse(path, source, frozenset(name for name in asked if f'uses("{name}")' in source))


@lru_cache(maxsize=512)
def _parse(path: Path, source: str, features: frozenset[str]) -> Module:
    root = Parser(_LANGUAGE).parse(source.encode()).root_node
    if root.has_error:
        while not root.is_error and (
            inner := next((child for child in root.children if child.has_error), None)
        ):
            root = inner
        raise mistake("this is not valid JavaScript", path, root)
    files, imports, statements = [], dict[str, tuple[str, str]](), []
    for node in root.named_children:
        if node.type == "import_statement":
            files.append(text_of(node.child_by_field_name("source"))[1:-1])
            imports |= {local: (files[-1], name) for local, name in _imported(node, path)}
        elif node.type == "export_statement":
            declaration = node.child_by_field_name("declaration")
            if declaration is None or node.children[1].type == "default":
                raise mistake("only declarations can be exported, and none as the default", path, node)
            statements.append(Shrinker(path, features).statement(declaration))
        elif node.type != "comment":
            statements.append(Shrinker(path, features).statement(node))
    return Module(tuple(files), imports, tuple(statements))


def _imported(statement: Node, path: Path) -> Iterator[tuple[str, str]]:
    for clause in (child for child in statement.named_children if child.type == "import_clause"):
        if [child.type for child in clause.named_children] != ["named_imports"]:
            raise mistake("only named imports can be bundled", path, statement)
        for specifier in clause.named_children[0].named_children:
            if name := text_of(specifier.child_by_field_name("name")):
                yield text_of(specifier.child_by_field_name("alias")) or name, name
