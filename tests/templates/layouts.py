"""Layouts and data for the tests that run them."""

import json

from tests.support import needs

HOTELS = {
    "title": "Hotels by the sea",
    "hotels": [
        {"id": f"h{at}", "name": name, "price": 100 + at, "currency": "EUR", "freeCancellation": at == 1}
        for at, name in enumerate(["Casa Laranjeira", "The Tide House", "Pátio Azul", "Miradouro", "Farol"])
    ],
}


def example(name):
    return json.loads((needs.ROOT / "tests/layout/examples" / f"{name}.json").read_text(encoding="utf-8"))


def text(value, **keys):
    return {"type": "text", "text": value, **keys}


def button(label, *actions, **keys):
    return {"type": "button", "label": label, "on_click": list(actions), **keys}


def stack(*children, **keys):
    """A whole layout."""
    return {"root": {"type": "stack", "children": list(children)}, **keys}
