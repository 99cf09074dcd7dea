"""Prints the syntax tree of one top-level statement in its shortest form."""

import string
from pathlib import Path

from tree_sitter import Node

from designer.builder.js_blocks import SIMPLE, Returns, final_returns, guarded_call, without_braces
from designer.builder.js_features import known_value
from designer.builder.js_forms import (
    boolean,
    is_needlessly_bracketed,
    may_be_reference,
    needs_brackets,
    short_names,
    shortest_token,
)
from designer.builder.js_scopes import (
    CALLABLES,
    FUNCTIONS,
    SCOPES,
    SHORTHANDS,
    bindings,
    bound_by,
    declared,
    function_kinds,
    text_of,
)
from designer.builder.js_syntax import SUSPECT, mistake, operands, refuse_unbundlable
from designer.builder.js_usage import NOTED, Usage, unbracketed
from designer.builder.js_writer import MARK, Writer

# The commonest tokens, whose type is their text.
_PUNCTUATION = {*"()[]{},.:=?!+-*<>", "=>", "===", "!==", "&&", "||", "??", "...", "if", "return"}
_STATEMENTS = ("_statement", "_declaration", "_definition", "switch_case", "switch_default", "else_clause")
_WITH_SEMICOLON = {*SIMPLE, "do_statement", "lexical_declaration", "field_definition"}
_WITH_BODY = {"if_statement", "else_clause", "for_statement", "for_in_statement", "while_statement"}
_CHOICES = {"if_statement", "ternary_expression", "binary_expression", "call_expression"}
_WHOLE_VALUE = {"arrow_function", "variable_declarator", "return_statement", "arguments", "pair", "array"}
# These give an anonymous function the name on their left.
_NAMING = {"variable_declarator", "assignment_expression", "augmented_assignment_expression"}
_NAMING |= {"assignment_pattern", "object_assignment_pattern"}
_LOOSER_THAN_CONDITION = ("assignment_expression", "ternary_expression", "arrow_function", "yield_expression")
_CLASSES = {"class", "class_declaration"}

_Names = dict[str, str]


class Printer:
    """Writes a statement once. `known` and `taken` are what an earlier pass found out."""

    def __init__(
        self,
        path: Path,
        features: frozenset[str],
        node: Node,
        known: Usage,
        taken: set[str],
        as_function: bool,
    ) -> None:
        self._path, self._features, self._known = path, features, known
        self._unused_names = short_names(string.ascii_lowercase, taken)
        self.short_names: list[str] = []
        self._locals = 0
        self._constants: set[str] = set()
        self._reads_call = False
        self._has_this = node.type in FUNCTIONS
        self.writer = Writer(node.start_point[0])
        self.usage = Usage()
        self.outer, self.values = set[str](), set[str]()
        self.function_names, self.kept_names = set[str](), set[str]()

        as_arrow = node.type == "function_declaration" and not as_function
        if node.type in FUNCTIONS or node.type == "class_declaration":
            self._as_let(node, as_arrow)
        else:
            self._visit(node, {})
        self.needs_function = as_arrow and self._reads_call
        if not self.writer.text.endswith(";"):
            self.writer.end_statement()

    def is_wrong(self) -> bool:
        return bool(
            (self.outer | self.kept_names).intersection(self.short_names)
            or self._constants & self.usage.assigned
            or self.function_names & self.usage.named
        )

    def _as_let(self, node: Node, as_arrow: bool) -> None:
        own = node.child_by_field_name("name")
        name, is_class = text_of(own), node.type in _CLASSES
        self.function_names.add(name)
        self.writer.punctuation(f"let {MARK}{name}{MARK}=")
        names = {name: name} if is_class else self._entering(node, {})
        if as_arrow:
            if node.children[0].type == "async":
                self.writer.punctuation("async")
            _, parameters, body = operands(node)
            self._parameters(parameters, names)
            self.writer.punctuation("=>")
            self._function_body(body, names, of_arrow=True)
            return
        for child in node.children:
            if child != own:
                self._visit(child, names, node)
            elif is_class or name in self._known.named:
                self.kept_names.add(name)
                self.writer.token(child, name)

    def _parameters(self, node: Node, names: _Names) -> None:
        each = operands(node)
        self._visit(each[0] if [one.type for one in each] == ["identifier"] else node, names)

    def _features_in(self, names: _Names) -> frozenset[str] | None:
        return None if "uses" in names else self._features

    def _function_body(self, body: Node, around: _Names, *, of_arrow: bool) -> None:
        returns, writer = final_returns(body, self._features_in(around)), self.writer
        if returns and of_arrow and not returns.before:
            writer.starts_statement = True
            self._choice(returns, around)
        elif returns and returns.choices:
            names = self._entering(body, around)
            writer.token(body, "{")
            for step in returns.before:
                self._visit(step, names, body)
            writer.starts_statement = True
            writer.token(returns.choices[0][0], "return")
            self._choice(returns, names)
            writer.punctuation("}")
        else:
            self._visit(body, around)

    def _choice(self, returns: Returns, names: _Names) -> None:
        for condition, value in returns.choices:
            condition = unbracketed(condition)
            self._moved(condition, names, bracketed=condition.type.endswith(_LOOSER_THAN_CONDITION))
            self.writer.punctuation("?")
            self.writer.starts_statement = True
            self._moved(unbracketed(value), names, is_first=False)
            self.writer.punctuation(":")
            self.writer.starts_statement = True
        self._moved(unbracketed(returns.otherwise), names, is_first=not returns.choices)

    def _moved(self, node: Node, names: _Names, *, is_first: bool = True, bracketed: bool = False) -> None:
        """An expression that may now stand where a brace would open a block, or a comma would end it."""
        if bracketed := bracketed or needs_brackets(node, is_first=is_first):
            self.writer.punctuation("(")
        self._visit(node, names)
        if bracketed:
            self.writer.punctuation(")")

    def _entering(self, scope: Node, around: _Names) -> _Names:
        if not (bound := list(bindings(scope))):
            return around
        kinds = function_kinds(scope)
        names = dict(around)
        for name in bound:
            if name in kinds:
                self.function_names.add(name)
            if name in kinds and (kinds[name] in _CLASSES or name in self._known.named):
                self.kept_names.add(name)
                names[name] = name
                continue
            if self._locals == len(self.short_names):
                self.short_names.append(next(self._unused_names))
            names[name] = self.short_names[self._locals]
            self._locals += 1
        return names

    def _visit(self, node: Node, names: _Names, parent: Node | None = None) -> None:
        kind, writer = node.type, self.writer
        if kind in ("identifier", "undefined") or kind in SHORTHANDS:
            self._name(node, names, parent)
            return
        if kind == "comment":
            return
        if kind in SUSPECT:
            refuse_unbundlable(node, self._path)
        writer.starts_statement |= kind.endswith(_STATEMENTS)
        self._reads_call |= kind in ("this", "meta_property")
        if kind in NOTED:
            self.usage.note(node, names)
        if kind == "this" and not self._has_this:
            # As in a module. The bundle's own `this` is the window.
            writer.token(node, f"{MARK}undefined{MARK}")
        elif kind in ("string", "regex") or not node.child_count:
            writer.token(node, shortest_token(node, parent))
        elif kind == "template_string":
            self._template(node, names)
        elif kind == "member_expression" and node.children[-1].type == "property_identifier":
            self._visit(node.children[0], names, node)
            dot = "?." if node.child_by_field_name("optional_chain") else "."
            writer.token(node.children[-1], MARK + dot + text_of(node.children[-1]) + MARK)
        elif kind == "parenthesized_expression" and parent and parent.type in _WHOLE_VALUE:
            self._moved(unbracketed(node), names, is_first=parent.type == "arrow_function")
        elif kind == "parenthesized_expression" and parent and is_needlessly_bracketed(node, parent):
            self._visit(unbracketed(node), names, parent)
        elif kind in _CHOICES and "uses" not in names and self._folded(node, names, parent):
            return
        elif kind == "if_statement" and (guarded := guarded_call(node, self._features_in(names))):
            self._visit(guarded.condition, names, node)
            writer.punctuation(guarded.operator)
            writer.starts_statement = True
            self._visit(guarded.call, names, node)
            writer.end_statement()
        else:
            self._children(node, names, parent)

    def _name(self, node: Node, names: _Names, parent: Node | None) -> None:
        name, key = text_of(node), ""
        is_called = parent is not None and parent.type == "call_expression"
        if "\\" in name or (name == "eval" and is_called):
            raise mistake(f"{name} cannot be bundled, because names are shortened", self._path, node)
        if node.type in SHORTHANDS:
            # Written out as a plain key, this one would set the prototype.
            key = '["__proto__"]:' if name == "__proto__" else f"{MARK}:{name}{MARK}:"
        if name not in names:
            self._reads_call |= name == "arguments"
            self.outer.add(name)
            if not is_called:
                self.values.add(name)
        self.writer.token(node, key + names.get(name, MARK + name + MARK))

    def _children(self, node: Node, around: _Names, parent: Node | None) -> None:
        kind, outside, writer = node.type, self._locals, self.writer
        names = self._entering(node, around) if kind in SCOPES else around
        # A function's own name, and a method's computed one, belong to the scope around it.
        own_name = (
            node.child_by_field_name("name") if kind in FUNCTIONS or kind == "method_definition" else None
        )
        is_let, had_this = False, self._has_this
        self._has_this |= kind == "class_body" or (kind in CALLABLES and kind != "arrow_function")
        for child in node.children:
            role = child.type
            if role in _PUNCTUATION:
                writer.token(child, role)
            elif role in ("let", "const"):
                is_let = self._keyword(node, child)
            elif role == ";" and (kind in _WITH_SEMICOLON or kind == "class_body"):
                continue
            elif kind == "arrow_function" and role == "formal_parameters":
                self._parameters(child, names)
            elif kind in CALLABLES and role == "statement_block":
                self._function_body(child, names, of_arrow=kind == "arrow_function")
            elif kind in _WITH_BODY and role == "statement_block":
                self._visit(without_braces(child, self._features_in(names)), names, node)
            elif kind in _NAMING and (name := self._name_to_keep(node, child)):
                writer.punctuation(f'{{["{name}"]:')
                self._visit(child, names, node)
                writer.punctuation(f'}}["{name}"]')
            else:
                self._visit(child, around if child == own_name else names, node)
        self._locals, self._has_this = outside, had_this
        if kind == "lexical_declaration" and parent and parent.type == "for_statement":
            writer.punctuation(";")
        elif kind in _WITH_SEMICOLON:
            writer.end_statement(by_line_break=kind != "field_definition")
            if is_let:
                writer.end_let()

    def _keyword(self, declaration: Node, keyword: Node) -> bool:
        """Writes `let` unless a constant is assigned to, which has to throw. Says whether it did."""
        if keyword.type == "const":
            names = {*declared(declaration), *bound_by(declaration.child_by_field_name("left"))}
            self._constants |= names
            if names & self._known.assigned:
                self.writer.token(keyword, "const")
                return False
        if not self.writer.continues_let():
            self.writer.token(keyword, "let")
        return True

    def _name_to_keep(self, naming: Node, value: Node) -> str:
        """The name that an anonymous function or class takes from its variable, if that may be read."""
        value = unbracketed(value)
        if (value.type not in CALLABLES and value.type != "class") or value.child_by_field_name("name"):
            return ""
        target = naming.children[0]
        if target.type != "identifier" and target.type not in SHORTHANDS:
            return ""
        self.function_names.add(name := text_of(target))
        return name if value.type == "class" or name in self._known.named else ""

    def _folded(self, node: Node, names: _Names, parent: Node | None) -> bool:
        """Writes only the side that is taken, if that is known."""
        field = node.child_by_field_name
        if b"uses(" not in (node.text or b""):
            return False
        known = known_value(field("condition") or node, self._features)
        taken = field("consequence" if known else "alternative")
        if known is None:
            operator = text_of(field("operator"))
            if operator not in ("&&", "||") or known_value(field("left"), self._features) is None:
                return False
            taken = field("right")
        if node.type != "if_statement":
            if taken is None:
                self.writer.token(node, boolean(bool(known), node.parent))
            elif may_be_reference(node, taken):
                return False
            else:
                self._moved(taken, names)
        elif taken:
            self._visit(without_braces(taken if known else operands(taken)[0], self._features), names, parent)
        elif parent and parent.type != "statement_block":
            self.writer.punctuation("{}")
        return True

    def _template(self, node: Node, names: _Names) -> None:
        self.writer.token(node.children[0], "`")
        for child in node.children[1:]:
            if child.type == "template_substitution":
                self.writer.punctuation("${")
                for inner in child.children[1:]:
                    self._visit(inner, names)
            else:
                self.writer.verbatim(child, text_of(child))
