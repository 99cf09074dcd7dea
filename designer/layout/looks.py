"""Turns look properties into classes, and the rules for those classes."""

from collections.abc import Mapping
from typing import Any

from designer.layout.catalogue import Component, Property, unknown
from designer.layout.expressions import Scope, Tree, constants_in
from designer.layout.model import Layout, Place
from designer.layout.values import Values, check_literal, is_bound


def look_classes(
    layout: Layout,
    values: Values,
    component: Component,
    looks: Mapping[str, tuple[Any, Property]],
    width: str,
    scope: Scope,
    place: Place,
) -> list[Tree]:
    """The parts of a text that lists the classes. `width` is "", "narrow" or "wide"."""
    parts: list[Tree] = []
    for name, (value, declared) in looks.items():
        check_literal(value, declared, place.at(name))
        owner = component.type if name in component.properties else ""
        prefix = "-".join(filter(None, (width, owner, name))) + "-"
        if is_bound(value):
            tree = values.anything(value, scope, place.at(name)).tree
            named = list(constants_in(tree))
            choices = list(declared.choices) if "" in named or not named else named
        else:
            tree = str(round(value) if type(value) is float else value).lower()
            choices = [tree]
        for choice in choices:
            rule = declared.css.get("number" if choice.isdecimal() else choice)
            if rule is None:
                raise place.at(name).error(unknown("choice", choice, declared.choices))
            rule = rule if "&" in rule else f"&{{{rule}}}"
            layout.rules[width][prefix + choice] = rule.replace("&", f".{prefix}{choice}").replace(
                "$", choice
            )
        if isinstance(tree, list) and declared.type == "boolean":
            layout.features.add("op.if")
            tree = ["if", tree, "true", "false"]
        parts += [f" {prefix}", tree]
    return parts
