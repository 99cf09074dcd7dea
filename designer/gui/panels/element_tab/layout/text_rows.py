"""Rows for a text or a value, with the format of each chip in it."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from designer.gui.controls.binding.chip_box import ChipBox, Text
from designer.gui.controls.binding.controls import Check, Picker
from designer.gui.controls.binding.menus import LINE, Item, Items
from designer.gui.controls.binding.rows import Tool
from designer.gui.panels.element_tab.layout.entry import Entry, Form
from designer.layout.catalogue import filters
from designer.layout.menus.bindings import Binding, formats, read_binding
from designer.layout.menus.fields import Field
from designer.layout.menus.patch import NULL
from designer.layout.menus.source import Call, braced, constant, literal, operand, parts_of

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")
_CURRENCIES = ("USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "INR")
_DECIMALS = {"": "Automatic", "0": "None", "1": "1", "2": "2", "3": "3"}
_SWITCHES = {"minor_units": "Given in cents", "fraction": "Given as a fraction of 1"}


def typed_value(text: str) -> Any:
    """What looks like a number, true, false or JSON is one. Anything else is text."""
    word = text.strip()
    if _NUMBER.fullmatch(word) or word in ("true", "false", "null") or re.match(r'["\[]|\{(?!\{)', word):
        try:
            return NULL if word == "null" else json.loads(word)
        except (ValueError, RecursionError):
            return text
    return text


def value_text(value: Any) -> str:
    plain = isinstance(value, str) and typed_value(value) == value
    return "" if value is None else value if plain else json.dumps(value, ensure_ascii=False)


def suggesting(values: Callable[[], Sequence[str]], save: Callable[[str], object]) -> Items:
    return lambda: (Item(value, partial(save, value)) for value in values())


def text_rows(
    form: Form,
    entry: Entry,
    *tools: Tool,
    empty: Any = None,
    placeholder: str = "",
    suggestions: Items = list,
    words: bool = True,
) -> None:
    """`empty` is saved when the box is cleared. `words` are for people, so what is bound in them has a format."""

    text = "" if entry.value is None else str(entry.value)
    hint = placeholder if entry.inherited is None else str(entry.inherited)
    spec = Text(text, lambda new: entry.save(new or empty), entry.data, hint, suggestions, formats=words)
    form.add(entry.key, entry.caption, ChipBox, *tools, tip=entry.tip, differs=entry.differs).present(spec)
    if words:
        chip_format_rows(form, entry)


def chip_format_rows(form: Form, entry: Entry) -> None:
    parts = parts_of(entry.value) if isinstance(entry.value, str) else []
    chips = [at for at, part in enumerate(parts) if part.bound]

    def save(at: int, binding: Binding) -> None:
        entry.save("".join(braced(str(binding)) if n == at else part.source for n, part in enumerate(parts)))

    for number, at in enumerate(chips):
        caption = "Format" if len(chips) == 1 else f"{entry.data.chip(parts[at].expression)[0][:16]} as"
        binding = read_binding(parts[at].expression)
        _format_rows(form, entry.part(f"format{number}", caption, binding, partial(save, at)))


def value_row(form: Form, entry: Entry, *tools: Tool, empty: Any = None, suggestions: Items = list) -> None:
    """One value, which keeps its type."""

    def save(text: str) -> None:
        entry.save(typed_value(text) if text.strip() else empty)

    spec = Text(
        value_text(entry.value), save, entry.data, value_text(entry.inherited), suggestions, single=True
    )
    form.add(entry.key, entry.caption, ChipBox, *tools, tip=entry.tip, differs=entry.differs).present(spec)


def operand_row(
    form: Form, entry: Entry, *, like: Field | None = None, suggestions: Sequence[Any] = ()
) -> None:
    """The entry's value is an expression. A fixed one is shown as what it gives, and any other as a chip."""
    fixed = constant(entry.value)
    is_text = like is None or isinstance(like.sample, str)

    def save(text: str) -> None:
        parts = parts_of(text)
        if any(part.bound for part in parts):
            pieces = [
                part.expression if part.bound else literal(part.source)
                for part in parts
                if part.source.strip()
            ]
            entry.save(pieces[0] if len(pieces) == 1 else " ~ ".join(map(operand, pieces)))
        else:
            value = text if is_text else typed_value(text)
            entry.save(literal(None if value is NULL else value) if text else "")

    def items() -> Iterator[Item]:
        return (Item(str(value), partial(entry.save, literal(value))) for value in suggestions)

    shown = fixed if isinstance(fixed, str) else braced(entry.value) if fixed is None else value_text(fixed)
    spec = Text(shown if entry.value else "", save, entry.data, suggestions=items, single=True)
    form.add(entry.key, entry.caption, ChipBox).present(spec)


def _format_rows(form: Form, entry: Entry) -> None:
    binding: Binding = entry.value
    name = binding.format.name if binding.format else ""

    def choose(new: str) -> None:
        changed = binding.with_format(new)
        holder = entry.data.find(binding.value.rpartition(".")[0])
        beside = [*(holder.members() if holder else ()), *entry.data.nearest.members()]
        currency = next((each for each in beside if "currency" in each.name.lower()), None)
        if new == "money" != name and currency and isinstance(currency.sample, str):
            changed = changed.with_option("currency", currency.expression)
        entry.save(changed)

    def set_fallback(source: str) -> None:
        options = {**(binding.fallback.options if binding.fallback else {}), "default_value": source}
        entry.save(replace(binding, fallback=Call("default", options) if source else None))

    def items() -> Iterator[Item]:
        for each, title in {"": "As it is", **formats()}.items():
            tip = filters()[each].help.replace("`", "") if each else ""
            yield Item(title, partial(choose, each), checked=each == name, tip=tip)
        yield LINE
        if binding.fallback:
            yield Item("A dash if it is missing", partial(set_fallback, ""))
        else:
            yield Item("Other words if it is missing", partial(set_fallback, "''"))

    form.add(entry.key, entry.caption, Picker).present(formats().get(name, "As it is"), items, quiet=not name)
    for keyword in filters()[name].keywords if name else ():
        source = binding.format.options.get(keyword, "") if binding.format else ""
        option = partial(lambda key, new: entry.save(binding.with_option(key, new)), keyword)
        _option_row(
            form, keyword, entry.part(keyword, keyword.replace("_", " ").capitalize(), source, option)
        )
    if binding.fallback:
        source = binding.fallback.options.get("default_value", "''")
        operand_row(form, entry.part("fallback", "If missing", source, lambda new: set_fallback(new or "''")))


def _option_row(form: Form, keyword: str, entry: Entry) -> None:
    if keyword == "decimals" and entry.value in _DECIMALS:
        items = [
            Item(title, partial(entry.save, n), checked=n == entry.value) for n, title in _DECIMALS.items()
        ]
        form.add(entry.key, entry.caption, Picker).present(
            _DECIMALS[entry.value], items.copy, quiet=not entry.value
        )
    elif keyword in _SWITCHES and entry.value in ("", "true", "false"):
        switch = form.add(entry.key, " ", Check)
        switch.present(_SWITCHES[keyword], entry.value == "true", lambda on: entry.save("true" * on))
    elif keyword == "currency":
        operand_row(form, entry, suggestions=_CURRENCIES)
    else:
        operand_row(form, entry, like=Field("", "", (0,)))
