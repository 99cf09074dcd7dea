"""Reads one JavaScript module into top-level statements, shrunk but still traceable to their lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tree_sitter import Node

from designer.base.errors import DesignerError
from designer.builder.js_constants import without_settled
from designer.builder.js_effects import Effects
from designer.builder.js_scopes import text_of
from designer.builder.js_shrinker import Shrinker, Statement
from designer.builder.js_syntax import mistake, parse, refuse_top_level_await
from designer.builder.js_writer import MARK


@dataclass(frozen=True, eq=False)
class Module:
    # The files that it imports, in order, and for each imported name its file and its name there.
    files: tuple[str, ...]
    imports: dict[str, tuple[str, str]]
    statements: tuple[Statement, ...]
    # Those that have to run even if nothing uses what they declare.
    with_effects: tuple[Statement, ...]


def parse_module(path: Path, source: str, features: frozenset[str] = frozenset()) -> Module:
    """Apps share the work on a module unless it asks about a feature in which they differ."""
    asked = features if "uses(" in source else ()
    return _parse(path, source, frozenset(name for name in asked if f'uses("{name}")' in source))


@lru_cache(maxsize=512)
def _parse(path: Path, source: str, features: frozenset[str]) -> Module:
    if MARK in source:
        raise DesignerError(
            "write a null character as \\0", path, source.count("\n", 0, source.index(MARK)) + 1
        )
    root = parse(source.encode())
    if root.has_error:
        while not root.is_error and (
            inner := next((child for child in root.children if child.has_error), None)
        ):
            root = inner
        raise mistake("this is not valid JavaScript", path, root)
    if "await" in source:
        refuse_top_level_await(root, path)
    root = without_settled(root, source.encode(), features)
    files, imports, nodes = [], dict[str, tuple[str, str]](), []
    for node in root.named_children:
        if node.type == "import_statement":
            files.append(text_of(node.child_by_field_name("source"))[1:-1])
            imports |= {local: (files[-1], name) for local, name in _imported(node, path)}
        elif node.type == "export_statement":
            declaration = node.child_by_field_name("declaration")
            if declaration is None or node.children[1].type == "default":
                raise mistake("only declarations can be exported, and none as the default", path, node)
            nodes.append(declaration)
        elif node.type not in ("comment", "hash_bang_line"):
            nodes.append(node)
    statements = tuple(map(Shrinker(path, features).statement, nodes))
    effects = Effects({*imports, *(name for each in statements for name in each.declares)}, features)
    with_effects = tuple(
        each for node, each in zip(nodes, statements, strict=True) if effects.has_effect(node)
    )
    return Module(tuple(files), imports, statements, with_effects)


def _imported(statement: Node, path: Path) -> Iterator[tuple[str, str]]:
    for clause in (child for child in statement.named_children if child.type == "import_clause"):
        if [child.type for child in clause.named_children] != ["named_imports"]:
            raise mistake("only named imports can be bundled", path, statement)
        for specifier in clause.named_children[0].named_children:
            if name := text_of(specifier.child_by_field_name("name")):
                yield text_of(specifier.child_by_field_name("alias")) or name, name
