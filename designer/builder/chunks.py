"""Joins the chunks of somebody's build into one classic script.

Our own linker refuses what bundlers write, such as `var` and `import()`. Here each chunk stays as it is, in a
function of its own, and `with` keeps its imports live.
"""

import json
from collections.abc import Callable
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from designer.base.errors import DesignerError

# Gives the file that an address in a chunk means, or None where it is not the build's own.
Resolver = Callable[[str, Path], Path | None]
_LOADER = """const $loads = [], $exports = $chunks.map(() => ({}));
const $bind = (to, name, get) => Object.defineProperty(to, name, { get, enumerable: true });
const $run = async (at, above = []) => {
  if (above.includes(at)) return;
  await ($loads[at] ??= (async () => {
    const [needs, links, body] = $chunks[at], scope = Object.create(null);
    for (const need of needs) await $run(need, [...above, at]);
    for (const [local, from, name] of links) $bind(scope, local, () => name ? $exports[from][name] : $exports[from]);
    await body(scope)((name, get) => $bind($exports[at], name, get));
  })());
  return $exports[at];
};
$run(0);"""


def join_chunks(entry: Path, read: Callable[[Path], str], resolve: Resolver) -> str:
    files, chunks = [entry], []
    # Each chunk adds those that it imports.
    for path in files:
        chunks.append(_Chunk(path, files, resolve).written(read(path).encode()))
    return f"{{const $chunks = [{','.join(chunks)}];\n{_LOADER}}}"


def _text(node: Node | None) -> str:
    return (node.text or b"").decode().strip("\"'`") if node else ""


class _Chunk:
    def __init__(self, path: Path, files: list[Path], resolve: Resolver) -> None:
        self._path, self._files, self._resolve = path, files, resolve
        self._needs: list[int] = []
        self._links: list[tuple[str, int, str]] = []
        self._exports: dict[str, str] = {}

    def written(self, code: bytes) -> str:
        pending, parts, done = (
            [Parser(Language(tree_sitter_javascript.language())).parse(code).root_node],
            [],
            0,
        )
        while pending:
            node = pending.pop()
            if (text := self._replacement(node)) is None:
                pending += reversed(node.children)
            else:
                parts += [code[done : node.start_byte].decode(), text]
                done = node.end_byte
        given = "".join(f"$give({json.dumps(name)},()=>{local});" for name, local in self._exports.items())
        body = f'async($give)=>{{"use strict";{given}{"".join(parts)}{code[done:].decode()}\n}}'
        return f"[{self._needs},{json.dumps(self._links)},function($scope){{with($scope)return {body}}}]"

    def _number(self, address: str) -> int | None:
        if (path := self._resolve(address, self._path.parent)) is None:
            return None
        if path not in self._files:
            self._files.append(path)
        return self._files.index(path)

    def _replacement(self, node: Node) -> str | None:
        if node.type == "meta_property" and _text(node) == "import.meta":
            return "Object({url:location.href})"
        if node.type == "call_expression" and (called := node.children[0]).type in ("import", "identifier"):
            arguments = node.children[-1].named_children
            # Vite would fetch a chunk's files ahead of it, and they are all in the page by now.
            if _text(called) == "__vite__mapDeps":
                return "Array()"
            if (
                called.type == "import"
                and arguments
                and (number := self._number(_text(arguments[0]))) is not None
            ):
                return f"$run({number})"
        if node.type == "import_statement":
            self._import(node, self._source(node))
            return ";"
        if node.type == "export" and node.parent and node.parent.type == "export_statement":
            return ""
        return self._export(node) if node.type == "export_statement" else None

    def _source(self, statement: Node) -> int:
        if (number := self._number(address := _text(statement.child_by_field_name("source")))) is None:
            raise DesignerError(f"it imports {address}, which is not one of the built files", self._path)
        self._needs.append(number)
        return number

    def _import(self, node: Node, source: int) -> None:
        for part in node.named_children:
            if part.type == "import_specifier":
                self._links.append((_text(part.children[-1]), source, _text(part.children[0])))
            elif part.type == "identifier":
                self._links.append(
                    (_text(part), source, "" if node.type == "namespace_import" else "default")
                )
            else:
                self._import(part, source)

    def _export(self, statement: Node) -> str | None:
        clause = statement.named_children[0]
        if clause.type == "export_clause":
            start = f"$exports[{self._source(statement)}]." if statement.child_by_field_name("source") else ""
            for one in clause.named_children:
                self._exports[_text(one.children[-1])] = start + _text(one.children[0])
            return ";"
        declarations = [one for one in clause.named_children if one.type == "variable_declarator"] or [clause]
        names = [one.child_by_field_name("name") for one in declarations]
        if statement.children[1] != clause or not all(name and name.type == "identifier" for name in names):
            raise DesignerError("it has an export that cannot be joined. Turn off code splitting", self._path)
        self._exports |= {_text(name): _text(name) for name in names}
        return None
