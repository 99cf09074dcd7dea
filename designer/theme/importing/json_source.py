"""Reads token files: one document, a resolver, a Tokens Studio export, or a folder of any of these."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from designer.base.errors import DesignerError
from designer.base.files import is_inside
from designer.base.parsing import parse_json
from designer.theme.importing.references import (
    ALIAS,
    Node,
    TokenTree,
    is_token,
    merged,
    mode_value,
    pointer_steps,
)
from designer.theme.importing.source import (
    MAX_BYTES,
    MAX_FILES,
    Tokens,
    Variant,
    read_source,
    refuse_circle,
    refuse_too_many,
    scheme_named,
)
from designer.theme.model import SCHEMES, Scheme

# The choices of a modifier or group of themes, the default first. A set that always applies is one choice.
Axis = Mapping[str, list[Node]]


def read_document(file: Path, within: Path | None = None) -> Node:
    document = parse_json(read_source(file, within), file)
    if not isinstance(document, dict):
        raise DesignerError("a token file holds one JSON object", file, 1)
    return document


def json_variants(document: Node, file: Path) -> list[Variant]:
    if "resolutionOrder" in document:
        return _variants(_Resolver(document, file).axes(), file)
    if (
        isinstance(document.get("values"), dict)
        and not is_token(document["values"])
        and "version" in document
    ):
        document = {**document["values"], "$themes": document.get("$themes", [])}
    sets = {
        name: child for name, child in document.items() if not name.startswith("$") and not is_token(child)
    }
    whole, joined = (_found_aliases(each, file) for each in ([document], list(sets.values())))
    # Tokens Studio's aliases leave out the name of the set.
    if sets and (joined > whole or (joined == whole and document.keys() & {"$themes", "$metadata"})):
        return _variants(_axes_of_sets(sets, document.get("$themes"), document.get("$metadata")), file)
    if whole < 0 and file.name.endswith((".tokens.json", ".tokens")):
        return _with_neighbours(document, file)
    return _variants([{"": [document]}], file)


def folder_variants(folder: Path) -> list[Variant]:
    found = (
        file for file in folder.rglob("*") if file.suffix in (".json", ".tokens") and file.name[0] != "."
    )
    files = sorted(islice(found, MAX_FILES + 1))
    if not files:
        raise DesignerError("there are no token files in this folder", folder)
    if resolver := next((file for file in files if file.name.endswith("resolver.json")), None):
        return json_variants(read_document(resolver, folder), resolver)
    _refuse_too_much(files, folder)
    documents = {file.relative_to(folder).with_suffix("").as_posix(): file for file in files}
    parsed = {name: parse_json(read_source(file, folder), file) for name, file in documents.items()}
    sets = {name: each for name, each in parsed.items() if isinstance(each, dict) and name[0] != "$"}
    return _variants(_axes_of_sets(sets, parsed.get("$themes"), parsed.get("$metadata")), folder)


def _refuse_too_much(files: list[Path], place: Path) -> None:
    if len(files) > MAX_FILES or sum(file.stat().st_size for file in files if file.is_file()) > MAX_BYTES:
        raise DesignerError(f"an import reads at most {MAX_FILES} files and {MAX_BYTES >> 20} MB", place)


def _with_neighbours(document: Node, file: Path) -> list[Variant]:
    """One file of several, whose aliases name the tokens of the others."""
    files = [
        each for each in sorted(file.parent.glob("*.tokens*")) if each != file and not scheme_named(each.name)
    ]
    _refuse_too_much(files, file.parent)
    neighbours = [read_document(each, file.parent) for each in files if each.suffix in (".json", ".tokens")]
    return _variants([{"": [*neighbours, document]}], file)


def _found_aliases(documents: list[Node], file: Path) -> int:
    """How many aliases name a token, less those that name none. Zero where there are none."""
    try:
        nodes = TokenTree(merged(documents), file).nodes
    except DesignerError:
        return -(10**9)
    values = (node.get("$value", node.get("value")) for node, _ in nodes.values())
    names = [name for value in values if isinstance(value, str) for name in ALIAS.findall(value)]
    return sum(1 if {name.removesuffix(".value"), f"{name}.$root"} & nodes.keys() else -1 for name in names)


def _axes_of_sets(sets: Mapping[str, Node], themes: Any, metadata: Any) -> list[Axis]:
    order = metadata.get("tokenSetOrder") if isinstance(metadata, dict) else None
    order = order if isinstance(order, list) else []
    names = sorted(sets, key=lambda name: order.index(name) if name in order else len(order))
    groups: dict[str, dict[str, list[Node]]] = {}
    for theme in themes if isinstance(themes, list) else []:
        if isinstance(theme, dict) and isinstance(chosen := theme.get("selectedTokenSets"), dict):
            used = [sets[name] for use in ("source", "enabled") for name in names if chosen.get(name) == use]
            if used:
                groups.setdefault(str(theme.get("group")), {})[str(theme.get("name"))] = used
    if groups:
        # The group that chooses the scheme has the last word.
        return sorted(groups.values(), key=lambda axis: any(map(scheme_named, axis)))
    shared = [sets[name] for name in names if not scheme_named(name)]
    plainest = sorted(names, key=len, reverse=True)
    by_scheme = {
        scheme: [sets[name] for name in plainest if scheme_named(name) == scheme] for scheme in SCHEMES
    }
    return [{"": shared}, {scheme if own else "": own for scheme, own in by_scheme.items()}]


def _variants(axes: list[Axis], file: Path) -> list[Variant]:
    """The defaults, and each other choice with the rest at their defaults."""
    defaults = [next(iter(axis)) for axis in axes]
    choices = [defaults] + [
        [*defaults[:at], other, *defaults[at + 1 :]]
        for at, axis in enumerate(axes)
        for other in list(axis)[1:]
    ]
    variants = []
    for choice in choices:
        documents = [document for axis, name in zip(axes, choice, strict=True) for document in axis[name]]
        label = " ".join(name for axis, name in zip(axes, choice, strict=True) if len(axis) > 1 and name)
        modes: list[Scheme | None] = [None]
        if choice is defaults and not scheme_named(label):
            nodes = TokenTree(merged(documents), file).nodes.values()
            modes = [*SCHEMES] if any(mode_value(node, "dark") for node, _ in nodes) else modes
        for mode in modes:
            read = partial(_read, documents, file, mode)
            variants.append(Variant(label or mode or "", mode or scheme_named(label), read))
    return variants


def _read(documents: list[Node], file: Path, mode: Scheme | None) -> Tokens:
    return TokenTree(merged(documents), file, mode).tokens()


@dataclass
class _Resolver:
    document: Node
    file: Path

    def __post_init__(self) -> None:
        self._files: dict[Path, Node] = {}
        self._sources = 0

    def axes(self) -> list[Axis]:
        axes: list[Axis] = []
        for item in self._list(self.document["resolutionOrder"], "resolutionOrder"):
            step = self._followed(item, [])[0]
            if not isinstance(contexts := step.get("contexts"), dict) or not contexts:
                axes.append({"": list(self._documents(step, []))})
                continue
            names = sorted(contexts, key=lambda name: name != step.get("default"))
            axes.append({name: list(self._documents({"sources": contexts[name]}, [])) for name in names})
        return axes

    def _list(self, value: Any, name: str) -> list[Node]:
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise DesignerError(f"{name} must be a list of objects", self.file)
        return value

    def _documents(self, item: Node, trail: list[str]) -> Iterator[Node]:
        item, trail = self._followed(item, trail)
        self._sources += 1
        refuse_too_many(self._sources * 10, self.file)
        if not isinstance(item.get("sources"), list) and item.keys() != {"sources"}:
            yield item
            return
        for source in self._list(item["sources"], "the sources of a set or a context"):
            yield from self._documents(source, trail)

    def _followed(self, item: Node, trail: list[str]) -> tuple[Node, list[str]]:
        if "$ref" not in item:
            return item, trail
        reference = str(item["$ref"])
        refuse_circle(reference, trail, self.file)
        name, _, pointer = reference.partition("#")
        target: Any = self._neighbour(name) if name else self.document
        for step in pointer_steps(pointer):
            target = target.get(step) if isinstance(target, dict) else None
        if not isinstance(target, dict):
            raise DesignerError(f"{reference} points at nothing", self.file)
        own = {key: value for key, value in item.items() if key != "$ref"}
        return self._followed(target | own, [*trail, reference])

    def _neighbour(self, name: str) -> Node:
        folder = self.file.parent
        file = folder / unquote(name).replace("\0", "")
        if "://" in name or not is_inside(file, folder):
            raise DesignerError(f"{name} is outside the resolver's folder, so it is not read", self.file)
        if file not in self._files:
            _refuse_too_much([*self._files, file], self.file)
            self._files[file] = read_document(file, folder)
        return self._files[file]
