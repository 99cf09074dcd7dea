"""Walks a card: its containers, its buttons, and the form that its inputs make."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from designer.infer.cards.actions import SUBMITS, add_answers, steps_of, visibility_of
from designer.infer.cards.inputs import INPUT_TYPES, Answer, input_node
from designer.infer.cards.reading import Element, Node, tidy
from designer.infer.cards.texts import ALIGNMENTS, CONTENT, TONES, pixels

_GROUPS = ("Container", "Column", "TableCell", "CarouselPage")


@dataclass
class CardBody:
    """The main card, or one that a button shows. It sends its own inputs and those of the cards round it."""

    outer: "CardBody | None" = None
    answers: list[Answer] = field(default_factory=list)
    # The tool calls that send the inputs, in this card and in those inside it.
    submits: list[tuple[Node, "CardBody"]] = field(default_factory=list)
    # The buttons that could be the form's own.
    senders: list[Node] = field(default_factory=list)
    repeats: tuple[str, ...] = ()

    def convert(self, card: Element) -> Node:
        self.repeats = card.scope.repeats
        children = [*self._nodes(card.each("body")), *self._buttons(card)]
        node: Node = {"type": "stack", "children": children}
        if self.answers and self.senders:
            # Only a form's own button checks the inputs before they are sent.
            node = {"type": "form", "on_submit": self.senders[0].pop("on_click"), "children": children}
            if len(self.senders) > 1:
                card.leave_out("the check of the inputs by any submit button but a card's first")
        if self.outer:
            self.outer.submits += self.submits
        else:
            for step, body in self.submits:
                add_answers(step, list(body._all_answers()))
        return card.placed(node)

    def _all_answers(self) -> Iterator[Answer]:
        yield from self.outer._all_answers() if self.outer else ()
        yield from self.answers

    def _nodes(self, elements: Iterable[Element]) -> Iterator[Node]:
        for at, element in enumerate(elements):
            if (node := self._node(element)) is None:
                yield from self._nodes(_fallback(element))
                continue
            has_line = element.get("separator") is True and at > 0 and element.kind != "Column"
            node = self._pressable(element, node)
            align = element.choice("horizontalAlignment", ALIGNMENTS) if element.kind == "Image" else None
            if has_line or align:
                node = {
                    "type": "stack",
                    "align": align,
                    "children": [*[{"type": "divider"}] * has_line, tidy(node)],
                }
            yield element.placed(node, *visibility_of(element))

    def _node(self, element: Element) -> Node | None:
        kind = element.kind
        if kind in CONTENT:
            return CONTENT[kind](element)
        if kind in INPUT_TYPES:
            node, answer = input_node(element)
            self.answers.append(answer)
            return node
        if kind in _GROUPS:
            return self._group(element)
        if kind == "ColumnSet":
            return {"type": "row", "align": "stretch", "children": self._all(element, "columns", "Column")}
        if kind == "ActionSet":
            return {"type": "stack", "gap": "sm", "children": list(self._buttons(element))}
        if kind == "RichTextBlock":
            justify = element.choice("horizontalAlignment", ALIGNMENTS)
            runs = self._all(element, "inlines", "TextRun")
            return {"type": "row", "gap": "xs", "align": "baseline", "justify": justify, "children": runs}
        if kind == "ImageSet":
            size = {"size": element.get("imageSize", "medium")}
            images = (element.child(size | dict(one.written), "Image") for one in element.each("images"))
            return {"type": "row", "children": list(self._nodes(images))}
        if kind == "Carousel":
            pages = [{**page, "type": "card"} for page in self._all(element, "pages", "CarouselPage")]
            return {"type": "carousel", "label": "Pages", "children": pages}
        if kind == "Table":
            element.get("columns")
            return {"type": "stack", "name": "Table", "children": self._all(element, "rows", "TableRow")}
        if kind == "TableRow":
            cells = self._all(element, "cells", "TableCell")
            return {"type": "grid", "columns": min(len(cells), 12) or 1, "min_width": 60, "children": cells}
        return None

    def _all(self, element: Element, key: str, kind: str = "") -> list[Node]:
        return list(self._nodes(element.each(key, kind)))

    def _group(self, element: Element) -> Node:
        fill = element.choice("style", TONES | {"emphasis": "muted"})
        width = element.get("width", "stretch")
        size = "hug" if str(width).lower() == "auto" else pixels(width) or "fill"
        return {
            "type": "stack",
            "gap": "sm",
            "fill": fill,
            "padding": fill and "md",
            "radius": fill and "md",
            "width": size if element.kind == "Column" else None,
            "justify": element.choice("verticalContentAlignment", {"center": "center", "bottom": "end"}),
            "children": self._all(element, "items"),
        }

    def _pressable(self, element: Element, node: Node) -> Node:
        given = element.get("selectAction")
        if not isinstance(given, dict):
            return node
        action = element.child(given)
        if (steps := self._steps(action)) is None:
            element.leave_out(f"{action.kind} as a selectAction")
            return node
        if node["type"] not in ("stack", "row"):
            node = {"type": "stack", "width": node.get("width", "hug"), "children": [tidy(node)]}
        return node | {"label": action.text("title") or action.text("tooltip"), "on_click": steps}

    def _steps(self, action: Element) -> list[Node] | None:
        steps = steps_of(action)
        if steps and action.kind in SUBMITS and action.word("associatedInputs") != "none":
            self.submits.append((steps[0], self))
        return steps

    def _buttons(self, holder: Element) -> Iterator[Node]:
        buttons, cards = [], []
        waiting = list(holder.each("actions"))
        while waiting:
            action = waiting.pop(0)
            label = action.text("title") or action.text("tooltip") or "Open"
            shown = action.written_out(action.get("card"))
            if action.kind == "Action.ShowCard" and isinstance(shown, dict):
                body = CardBody(self).convert(action.child(shown, "AdaptiveCard"))
                cards.append(action.placed({"type": "disclosure", "label": label, "children": [body]}))
            elif (steps := self._steps(action)) is None:
                waiting[:0] = _fallback(action)
            else:
                enabled = action.value_of(action.get("isEnabled", True))
                button = {
                    "type": "button",
                    "label": label,
                    "primary": action.word("style") == "positive" or None,
                    "disabled": None if enabled.source == "true" else f"{{{{ not {enabled} }}}}",
                    "on_click": steps,
                }
                buttons.append(action.placed(button))
                is_sender = self.submits and steps and self.submits[-1][0] is steps[0]
                if is_sender and action.scope.repeats == self.repeats and not action.condition:
                    self.senders.append(buttons[-1])
        yield from cards
        if buttons:
            yield {"type": "row", "gap": "sm", "children": buttons}


def _fallback(element: Element) -> list[Element]:
    given, name = element.get("fallback"), element.kind or "an element with no type"
    if isinstance(given, dict):
        element.leave_out(f"{name}; its fallback stands in")
        own = {key: value for key, value in element.written.items() if key == "$when"}
        return [element.in_place(own | given)]
    element.leave_out(name)
    return []
