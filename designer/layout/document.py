"""Reads layout.json and the blocks that it uses, and compiles them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import exists, read_text, visible
from designer.base.limits import MAX_LAYOUT_BYTES, MAX_LAYOUT_DEPTH, MAX_LAYOUT_NODES
from designer.base.parsing import parse_json
from designer.layout.catalogue import (
    Component,
    Property,
    common_keys,
    component_types,
    load_component,
    properties_of,
    unknown,
)
from designer.layout.expressions import ITEM, MEMBER, ROOTS, Compiled, Scope, Tree
from designer.layout.looks import look_classes
from designer.layout.model import VIEWS, Layout, Place
from designer.layout.values import Rewrite, Values, check_keys, check_literal, is_bound
from designer.project.model import App, Project
from designer.project.templates import BLOCKS

_FILE_KEYS = dict.fromkeys(("$schema", "state", "empty_when", *VIEWS))
_BLOCK_KEYS = dict.fromkeys(("$schema", "description", "params", "state", "root"))
# These share one function in the runtime.
_CONTAINERS = ("stack", "row", "grid", "card")
_RESERVED = (*ROOTS, "loop")
_TAB_LABEL = Property("text", "Label", translate=True)


def load_layout(project: Project, app: App, rewrite: Rewrite | None = None) -> Layout:
    file = app.layout_file
    return compile_layout(read_text(file, project.root), file, project.root, rewrite)


def compile_layout(text: str, file: Path, root: Path, rewrite: Rewrite | None = None) -> Layout:
    """Raises a DesignerError for the first mistake. `root` is the project's folder, which holds blocks/."""
    return _Compiler(root, rewrite).compile(Place(file, text))


def _parsed(place: Place, keys: dict[str, Any]) -> dict[str, Any]:
    if len(place.text) > MAX_LAYOUT_BYTES:
        raise DesignerError(f"a layout is limited to {MAX_LAYOUT_BYTES >> 20} MB", place.file)
    document: dict[str, Any] = parse_json(place.text, place.file)
    if not isinstance(document, dict) or ("type" in document and "root" not in document):
        raise place.error('a layout is an object that has its first node under "root"')
    check_keys(document, keys, "key", place)
    if document.get("root") is None:
        raise place.error("root is missing")
    for key in ("state", "params"):
        if not isinstance(document.get(key, {}), dict):
            raise place.at(key).error("this must be an object of names and their first values")
    return document


def _require_name(name: str, place: Place) -> None:
    if not name.isidentifier() or name in _RESERVED:
        raise place.error(f"{name!r} cannot be a name. Use one word, other than {', '.join(_RESERVED)}")


def _choices(node: dict[str, Any], declared: dict[str, Property]) -> Iterator[str]:
    """Each `PROPERTY=CHOICE` that the node can come to. An expression can give any."""
    overrides = [node[width] for width in ("narrow", "wide") if isinstance(node.get(width), dict)]
    for key, each in declared.items():
        own = each.default if node.get(key) is None else node[key]
        for value in (
            (own, *(other.get(key) for other in overrides)) if each.choices or key == "ratio" else ()
        ):
            if is_bound(value):
                yield from (f"{key}={choice}" for choice in each.choices)
            elif isinstance(value, str) and value.isidentifier():
                yield f"{key}={value}"


class _Compiler:
    def __init__(self, root: Path, rewrite: Rewrite | None) -> None:
        self._root = root
        self._layout = Layout()
        self._values = Values(self._layout, self._node, rewrite)
        self._types = component_types()
        self._component = cache(load_component)
        self._read_block = cache(self._block_file)
        self._state: dict[str, Tree] = {}
        self._ids: dict[str, tuple[str, Place]] = {}
        self._open_blocks: list[str] = []
        # The lists that the root shows, other than within a repeat.
        self._lists: list[Compiled] = []
        self._count = self._depth = self._repeats = 0

    def compile(self, place: Place) -> Layout:
        document, layout = _parsed(place, _FILE_KEYS), self._layout
        program = layout.program
        self._declare_state(document, place)
        for view in VIEWS:
            if document.get(view) is not None:
                scope = {**ROOTS, "error": ("error",)} if view == "error" else ROOTS
                program[view] = self._node(document[view], scope, place.at(view).as_node())
                layout.features.add(f"view.{view}")
            if view == "root" and (only := self._only_list()):
                program["emptyList"] = only
        if (empty_when := document.get("empty_when")) is not None:
            condition = self._values.value(
                empty_when, common_keys()["when"], ROOTS, place.at("empty_when"), {}
            )
            layout.features.add("empty_when")
            program["emptyWhen"] = condition.tree
        if state := dict.fromkeys(sorted(self._values.assigned)) | self._state:
            program["state"] = state
            layout.features.add("state")
        heights = {name: self._component(name).skeleton for name in sorted(layout.types)}
        program["bones"] = {name: height for name, height in heights.items() if height is not None}
        formats = {f"filter.{name}" for name in ("date", "datetime", "time", "relative")}
        if all(self._component(name).basic for name in layout.types) and not formats & layout.features:
            layout.features.add("basic_layout")
        self._check_references(state)
        return layout

    def _declare_state(self, document: dict[str, Any], place: Place) -> None:
        """A first value may come from the data, but not from state, which could go round in a circle."""
        scope = {name: path for name, path in ROOTS.items() if name != "state"}
        for name, value in document.get("state", {}).items():
            self._state.setdefault(name, self._values.anything(value, scope, place.at("state", name)).tree)

    def _only_list(self) -> Tree:
        """Taken before any filter, so that a search which finds nothing does not hide its own box."""
        paths = {each.path for each in self._lists if each.path and each.path[0] == "data"}
        if len(paths) != 1 or {ITEM, MEMBER} & set(path := paths.pop()):
            return None
        return ["var", *(key for key in path if not key.startswith("#"))]

    def _check_references(self, state: dict[str, Tree]) -> None:
        for read in self._layout.reads:
            if read.path[0] == "state" and read.path[1:2] and read.path[1] not in (*state, MEMBER, ITEM):
                raise read.place.error(unknown("state named", read.path[1], state))
            self._layout.features.add(f"root.{read.path[0]}")
        dialogs = [name for name, (type_, _) in self._ids.items() if type_ == "dialog"]
        for name, keys, place in self._layout.actions:
            if name in ("open", "close") and keys[name] not in dialogs:
                raise place.error(unknown("dialog with the id", keys[name], dialogs))

    def _node(self, node: Any, scope: Scope, place: Place, *, labelled: bool = False) -> Tree:
        self._count += 1
        if self._count > MAX_LAYOUT_NODES:
            raise place.error(f"a layout is limited to {MAX_LAYOUT_NODES:,} nodes, with those of its blocks")
        if self._depth >= MAX_LAYOUT_DEPTH:
            raise place.error(f"nodes can be nested {MAX_LAYOUT_DEPTH} deep at most")
        if not isinstance(node, dict) or "type" not in node:
            raise place.error('a node is an object with a type, such as {"type": "text", "text": "Hello"}')
        if node["type"] not in self._types:
            raise place.at("type").error(unknown("component", node["type"], self._types))
        component = self._component(node["type"])
        declared = properties_of(component)
        if labelled:
            self._layout.features.add("child_props")
            declared.setdefault("label", _TAB_LABEL)
            node = {"label": node.get("name")} | node
        check_keys(node, common_keys() | declared, f"{component.type} property", place)
        self._layout.types.add(component.type)
        self._layout.features |= {component.type, *(f"{component.type}.{key}" for key in node)}
        self._layout.features |= {f"{component.type}.{choice}" for choice in _choices(node, declared)}
        if component.children and "on_click" in node:
            self._layout.features.add("pressable")
        if "label" in node and component.type in _CONTAINERS:
            self._layout.features.add("labelled")

        compiled: dict[str, Tree] = {"type": component.type}
        outer = self._depth, self._repeats
        self._depth += 1
        if node.get("repeat") is not None:
            compiled["repeat"], scope = self._repeat(node["repeat"], scope, place.at("repeat"))
            self._repeats += 1
            self._layout.features |= {"repeat", "repeat.when"} if "when" in node else {"repeat"}
        elif "when" in node:
            self._layout.features.add("when")
        self._layout.scopes.setdefault(place.address, scope)
        compiled |= self._handles(node, scope, place)
        compiled |= self._properties(node, component, declared, scope, place)
        if component.type == "block":
            compiled["children"] = [self._block(node, compiled["props"], scope, place)]
        if node.get("children") not in (None, []):
            compiled["children"] = self._children(node["children"], component, scope, place.at("children"))
        self._depth, self._repeats = outer
        return compiled

    def _children(self, children: Any, component: Component, scope: Scope, place: Place) -> list[Tree]:
        if not component.children:
            raise place.error(f"a {component.type} cannot hold children. Put both in a stack or a row")
        check_literal(children, common_keys()["children"], place)
        return [
            self._node(child, scope, place.at(at).as_node(), labelled=component.labels_children)
            for at, child in enumerate(children)
        ]

    def _handles(self, node: dict[str, Any], scope: Scope, place: Place) -> dict[str, Tree]:
        declared = {key: common_keys()[key] for key in ("id", "name", "when")}
        handles = self._values.properties(node, declared, scope, place)
        handles.pop("name", None)
        if (name := handles.get("id")) is not None:
            if not re.fullmatch(r"[^\W\d][\w-]*", name):
                raise place.at("id").error("an id is one word, which may have hyphens and digits in it")
            self._layout.features.add("ids")
            _, first = self._ids.setdefault(name, (node["type"], place))
            if first.file == place.file and first.keys != place.keys:
                raise place.at("id").error(f"{first.address} has the id {name!r} already")
        return handles

    def _repeat(self, repeat: Any, scope: Scope, place: Place) -> tuple[Tree, Scope]:
        declared = common_keys()["repeat"].properties
        check_keys(repeat, declared, "repeat key", place)
        lists: dict[str, Compiled] = {}
        outside = {key: declared[key] for key in ("in", "as")}
        compiled = self._values.properties(repeat, outside, scope, place, lists)
        _require_name(compiled["as"], place.at("as"))
        if not self._repeats:
            self._lists.append(lists["in"])
        path = lists["in"].path
        scope = {**scope, compiled["as"]: path and (*path, ITEM), "loop": ("loop",)}
        return compiled | self._values.properties(repeat, {"key": declared["key"]}, scope, place), scope

    def _properties(
        self,
        node: dict[str, Any],
        component: Component,
        declared: dict[str, Property],
        scope: Scope,
        place: Place,
    ) -> dict[str, Tree]:
        compiled: dict[str, Tree] = {}
        lists: dict[str, Compiled] = {}
        classes: list[Tree] = []
        for width in ("", "narrow", "wide"):
            given, at = (node.get(width), place.at(width)) if width else (node, place)
            if given is None:
                continue
            if width:
                check_keys(given, declared, f"{component.type} property", at)
                self._layout.features |= {f"{component.type}.{key}" for key in given}
            props = self._values.properties(given, declared, scope, at, lists, whole=not width)
            varying = (key for key, tree in props.items() if width or isinstance(tree, list))
            self._layout.features |= {f"{component.type}.{key} varies" for key in varying}
            if props:
                compiled[width or "props"] = props
                self._layout.features |= {"widths"} if width else set()
            looks = {
                key: (given[key], each)
                for key, each in declared.items()
                if each.css and given.get(key) is not None
            }
            classes += look_classes(self._layout, self._values, component, looks, width, scope, at)
        if "rows" in lists and not self._repeats:
            self._lists.append(lists["rows"])
        if classes:
            fixed = all(isinstance(part, str) for part in classes)
            compiled["look"] = "".join(classes).strip() if fixed else ["~", *classes]
            self._layout.features |= set() if fixed else {"bound_look"}
        return compiled

    def _block_file(self, name: str) -> tuple[Place, dict[str, Any]] | None:
        file = self._root / BLOCKS / f"{name}.json"
        if not re.fullmatch(r"\w[\w -]{0,99}", name) or not exists(file):
            return None
        place = Place(file, read_text(file, self._root))
        return place, _parsed(place, _BLOCK_KEYS)

    def _block(self, node: dict[str, Any], props: dict[str, Tree], scope: Scope, place: Place) -> Tree:
        """The block's root. It sees the roots and its parameters, but not the names round its instance."""
        name = props.pop("block")
        if name in self._open_blocks:
            circle = " → ".join([*self._open_blocks[self._open_blocks.index(name) :], name])
            raise place.at("block").error(f"blocks cannot include each other: {circle}")
        if (found := self._read_block(name)) is None:
            names = [file.stem for file in visible(self._root, f"{BLOCKS}/*.json")]
            raise place.at("block").error(unknown("block", name, names))
        inside, document = Place(found[0].file, found[0].text, instance=place.address), found[1]
        params, given = document.get("params", {}), node.get("args") or {}
        check_keys(given, params, f"{name} parameter", place.at("args"))
        args = {}
        for key, default in params.items():
            _require_name(key, inside.at("params", key))
            if key in given:
                args[key] = self._values.anything(given[key], scope, place.at("args", key))
            else:
                args[key] = self._values.anything(default, ROOTS, inside.at("params", key))
        props["args"] = {key: each.tree for key, each in args.items()}
        self._declare_state(document, inside)
        self._open_blocks.append(name)
        own = {**ROOTS, **{key: each.path for key, each in args.items()}}
        root = self._node(document["root"], own, inside.at("root").as_node())
        self._open_blocks.pop()
        return root
