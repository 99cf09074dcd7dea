"""Rows that build a condition from menus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from designer.gui.controls.binding.chip_box import ChipBox, Text
from designer.gui.controls.binding.controls import Picker
from designer.gui.controls.binding.menus import LINE, Item
from designer.gui.controls.binding.rows import Tool
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.gui.panels.element_tab.layout.text_rows import operand_row
from designer.layout.menus.conditions import TESTS, Clause, Condition, read_condition
from designer.layout.menus.fields import Field
from designer.layout.menus.source import bare, literal

_MAX_SUGGESTIONS = 12
_MATCHES = "Holds these letters, in capitals or not. An empty search matches everything."


def expression_row(form: Form, entry: Entry, *tools: Tool) -> None:
    """The entry's value is typed as it is."""
    spec = Text(entry.value or "", lambda text: entry.save(text.strip() or None), entry.data, bare=True)
    form.add(entry.key, entry.caption, ChipBox, *tools, tip=entry.tip).present(spec)


def condition_rows(form: Form, entry: Entry, without: str, when: str, others: Sequence[Item] = ()) -> None:
    """`without` is what holds when there is no condition, and `when` leads to its clauses."""
    source = (
        ""
        if entry.value is None
        else bare(entry.value)
        if isinstance(entry.value, str)
        else literal(entry.value)
    )
    condition, typing = read_condition(source), f"{entry.key}.typed"
    is_typed = condition is None or form.switches.get(typing, False)
    clauses = condition.clauses if condition else ()

    def save(new: Condition) -> None:
        entry.save(str(new) or None)

    def add(joiner: str, field: Field) -> None:
        save(Condition((*clauses, Clause(field.expression)), joiner))

    def clear() -> None:
        entry.save(None)
        form.switch(typing, False)

    def type_it() -> None:
        form.switch(typing)
        form.focus(typing)

    def items() -> Iterator[Item]:
        yield Item(without, clear, checked=not source and not is_typed)
        yield from others
        if condition:
            joiners = {"and": "And also", "or": "Or else"} if clauses else {"and": when}
            for joiner, title in joiners.items():
                if len(clauses) < 2 or joiner == condition.joiner:
                    yield Item(title, submenu=partial(entry.data.items, partial(add, joiner), whole=True))
                else:
                    title = "When all hold" if joiner == "and" else "When any holds"
                    yield Item(title, partial(save, replace(condition, joiner=joiner)))
        yield LINE
        if not is_typed:
            yield Item("Type an expression", type_it)
        elif condition:
            yield Item("Use the menus", partial(form.switch, typing, False))

    several = (
        condition
        and len(clauses) > 1
        and not is_typed
        and ("all hold", "any holds")[condition.joiner == "or"]
    )
    shown = f"{when} {several}" if several else f"{when}…" if source or is_typed else without
    form.add(entry.key, entry.caption, Picker, tip=entry.tip, differs=entry.differs).present(shown, items)
    if condition is None or is_typed:
        with form.nested():
            expression_row(form, entry.part("typed", "", source, entry.save))
        form.by_key[typing].control.setAccessibleName(f"{entry.caption}, as an expression")
        return

    def change(at: int, new: Clause | None) -> None:
        save(replace(condition, clauses=(*clauses[:at], *[new] * bool(new), *clauses[at + 1 :])))  # type: ignore[arg-type]

    with form.nested():
        for at, clause in enumerate(clauses):
            caption = condition.joiner.capitalize() if at else "Field"
            _clause_rows(form, entry.part(f"clause{at}", caption, clause, partial(change, at)))


def _clause_rows(form: Form, entry: Entry) -> None:
    clause: Clause = entry.value
    field = entry.data.find(clause.field)
    if field and field.is_list:
        like: Field | None = field.item("")
    else:
        like = field if field and field.sample is not None else Field("", "", (0,))
    values = [each for each in (like.values if field and like else ()) if isinstance(each, str | int | float)]

    def set_test(test: str) -> None:
        first = (
            literal(values[0])
            if values and test != "matches"
            else "0"
            if "{field} >" in TESTS[test]
            else "''"
        )
        entry.save(Clause(clause.field, test, clause.value if clause.compares else first))

    def tests() -> Iterator[Item]:
        for test in reversed(list(TESTS)[-4:]):
            yield Item(test, partial(set_test, test), checked=test == clause.test)
        for test in (*list(TESTS)[1:-4], "matches"):
            tip = _MATCHES * (test == "matches")
            yield Item(test, partial(set_test, test), checked=test == clause.test, tip=tip)

    fields = partial(
        entry.data.items, lambda new: entry.save(replace(clause, field=new.expression)), whole=True
    )
    name, sample = entry.data.chip(clause.field)
    remove = Tool("close", "Remove this condition", lambda _: entry.save(None))
    form.add(entry.key, entry.caption, Picker, remove).present(name, fields, sample=sample)
    form.add(f"{entry.key}.test", "Test", Picker).present(clause.test, tests)
    if clause.compares:
        value = entry.part(
            "value", "Value", clause.value, lambda new: entry.save(replace(clause, value=new or "''"))
        )
        operand_row(form, value, like=like, suggestions=list(dict.fromkeys(values))[:_MAX_SUGGESTIONS])
