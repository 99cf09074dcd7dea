"""What every template draws round its own part: the header, the actions, and the empty and error states."""

import re
from collections.abc import Mapping
from typing import Any

from designer.detach.expressions import expression, first_of
from designer.detach.source import Node, Parts, Source, fixed, node
from designer.infer.bindings import braced, literal, quoted

_REFRESH = [{"refresh": True}]


def layout_of(source: Source, parts: Parts) -> dict[str, Any]:
    options, name = source.options, source.app.title
    own_title = literal(options["title"])
    title = own_title or braced(f"{parts.title or source.slot('title', ['title'])} or {quoted(name)}")
    buttons = [action_button(action, parts.record) for action in options["actions"]]
    actions = [node("row", name="Actions", justify="end", children=buttons)] if buttons else []

    def message(icon: Node, heading: str, text: str, *more: Node) -> Node:
        lines = [
            node("text", style="heading", align="center") | {"text": heading},
            node("text", color="secondary", align="center") | {"text": text},
        ]
        card = node("card", padding="xl", align="center", children=[icon, *lines, *more])
        return node("stack", children=[_header(own_title or literal(name)), card])

    retry = node("button", label="Try again", primary=True, on_click=_REFRESH)
    layout = {
        "state": parts.state,
        "empty_when": parts.empty_when,
        "root": node("stack", children=[_header(title, parts), *parts.nodes, *actions]),
        "empty": message(
            node("icon", icon=parts.empty_icon, color="secondary", size="xxl"),
            literal(options["empty_title"]),
            literal(options["empty_prompt"]),
        ),
        "error": message(
            node("icon", icon="alert", color="danger", size="xxl"),
            "{{ error.title }}",
            "{{ error.message }}",
            retry,
        ),
    }
    return {key: value for key, value in layout.items() if value}


def _header(title: str, parts: Parts | None = None) -> Node:
    lines = [node("text", text=title, style="title")]
    if parts and (subtitle := parts.subtitle):
        lines.append(node("text", text=braced(f"{subtitle} or ''"), style="muted"))
    if parts and parts.badge:
        lines[1:] = [node("row", gap="sm", children=[parts.badge, *lines[1:]])]
    refresh = node("button", label="Refresh", icon="refresh", narrow={"hide_label": True}, on_click=_REFRESH)
    heading = node("stack", gap="none", width="fill", children=lines)
    return node("row", name="Header", children=[heading, *(parts.tools if parts else []), refresh])


def action_button(action: Mapping[str, Any], record: str | None = None) -> Node:
    """One entry of an `actions` option."""
    label, args = fixed(action["label"]), action.get("args") or {}
    given = {"args": fixed(args)} if args else {}
    steps: list[Node] = (
        [{"confirm": fixed(action["confirm"]), "label": label}] if action.get("confirm") else []
    )
    if action.get("app"):
        steps.append(
            {"app": action["app"], **given, **({"tool": action["tool"]} if action.get("tool") else {})}
        )
    elif action.get("message"):
        steps.append({"message": fixed(action["message"])})
    elif action.get("link"):
        steps.append({"link": _filled(action["link"], args, record)})
    else:
        steps += [{"tool": fixed(action["tool"]), **given}, *_REFRESH]
    return node("button", label=label, primary=bool(action.get("primary")) or None, on_click=steps)


def _filled(link: str, args: Mapping[str, Any], record: str | None) -> str:
    """Each `{path}` comes from the button's arguments, else the record or the data, else the tool's input."""

    def value(found: re.Match[str]) -> str:
        if found[1] in args:
            return braced(quoted(str(args[found[1]])))
        roots = filter(None, (record, "data", "input"))
        return braced(first_of([expression(found[1], root) for root in roots], numeric=True))

    return re.sub(r"\{([^{}]+)\}", value, link)
