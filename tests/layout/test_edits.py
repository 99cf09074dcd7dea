import json
import random
from difflib import ndiff

import pytest

from designer.base.errors import DesignerError
from designer.layout.document import compile_layout
from designer.layout.edits.blocks import detach_block, save_as_block
from designer.layout.edits.clipboard import copy, paste
from designer.layout.edits.follow import follow
from designer.layout.edits.insert import duplicate, insert
from designer.layout.edits.move import move, refusal, step
from designer.layout.edits.properties import set_property
from designer.layout.edits.remove import remove
from designer.layout.edits.tree import Slot, all_nodes, holds_children, node_at, outermost
from designer.layout.edits.wrap import unwrap, wrap

TEXT = """{
  "root": {"type": "stack", "children": [
    {"type": "text",   "text": "{{ data.title }} \\u00e9"},
    {"type": "card", "repeat": {"in": "data.hotels", "as": "hotel"}, "children": [
      {"type": "text", "text": "hotel {{ hotel.name ~ 'hotel' }}", "when": "hotel.hotel"},
      {"type": "button", "label": "More", "on_click": [{"open": "more"}, {"message": "Hi"}]}
    ]},
    {"type": "dialog", "id": "more", "children": [
      {"type": "input", "label": "Name", "bind": "guest"}
    ]},
    {"type": "text", "text": "{{ state.guest }}"}
  ]}
}
"""
TITLE, CARD, DIALOG, LAST = (f"root.children.{index}" for index in range(4))
NAME, BUTTON = f"{CARD}.children.0", f"{CARD}.children.1"
STYLES = [TEXT, json.dumps(json.loads(TEXT), indent="\t"), json.dumps(json.loads(TEXT))]


def difference(edited):
    return [line for line in ndiff(TEXT.splitlines(), edited.text.splitlines()) if line[0] in "+-"]


def node(edited, address=None):
    return node_at(json.loads(edited.text), address or edited.selection[0])


def test_an_insert_adds_one_line():
    edited = insert(TEXT, Slot(CARD, 1), [{"type": "badge", "text": "Größe"}])
    assert difference(edited) == ['+       {"type": "badge", "text": "Größe"},']
    assert edited.selection == (BUTTON,)


def test_a_view_that_is_one_text_becomes_a_stack():
    edited = insert('{"root": {"type": "text", "text": "A"}}', Slot("root", 1), [{"type": "divider"}])
    assert [child["type"] for child in node(edited, "root")["children"]] == ["text", "divider"]


def test_a_move_keeps_the_text_as_written():
    edited = move(TEXT, [TITLE], Slot(CARD, 0))
    line = '{"type": "text",   "text": "{{ data.title }} \\u00e9"},'
    assert difference(edited) == [f"-     {line}", f"+       {line}"]
    assert edited.selection == ("root.children.0.children.0",)
    assert move(edited.text, edited.selection, Slot("root", 0)).text == TEXT


@pytest.mark.parametrize(
    ("address", "parent", "cause"),
    [(NAME, "root", "each hotel"), (CARD, CARD, "into itself"), ("root", CARD, "outermost")],
)
def test_a_move_that_would_break_the_layout_is_refused(address, parent, cause):
    with pytest.raises(DesignerError, match=cause):
        move(TEXT, [address], Slot(parent, 0))


def test_steps_move_a_node_along_into_a_neighbour_and_out_again():
    edited = step(TEXT, [TITLE], "in")
    assert edited.selection == ("root.children.0.children.0",)
    edited = step(edited.text, edited.selection, "out")
    assert edited.text == step(TEXT, [TITLE], "later").text
    assert step(edited.text, edited.selection, "earlier").text == step(TEXT, [TITLE], "earlier").text == TEXT


def test_duplicates_get_their_own_ids_and_are_selected():
    edited = duplicate(TEXT, [DIALOG, TITLE])
    assert edited.selection == ("root.children.1", "root.children.4")
    assert node(edited, "root.children.4")["id"] == "more-2"


def test_deleting_mends_what_referred_to_the_node():
    edited = remove(TEXT, [DIALOG])
    assert node(edited, BUTTON)["on_click"] == [{"message": "Hi"}]
    assert json.loads(edited.text)["state"] == {"guest": None}
    assert edited.selection == (DIALOG,)


@pytest.mark.parametrize("text", STYLES)
def test_unwrapping_undoes_wrapping(text):
    edited = wrap(text, [BUTTON, NAME], {"type": "row"})
    assert [child["type"] for child in node(edited)["children"]] == ["text", "button"]
    assert unwrap(edited.text, NAME).text == text


@pytest.mark.parametrize("text", STYLES)
@pytest.mark.parametrize("address", [CARD, TITLE])
def test_a_property_is_set_and_unset_at_one_width(text, address):
    edited = set_property(text, [address], "padding", "sm", "narrow")
    assert node(edited)["narrow"] == {"padding": "sm"}
    assert list(node(edited))[-1] == ("children" if address == CARD else "narrow")
    assert set_property(edited.text, [address], "padding", None, "narrow").text == text


def test_a_pasted_node_shows_the_item_of_its_new_place():
    other = '{"root": {"type": "stack", "repeat": {"in": "data.cars", "as": "car"}}}'
    edited = paste(other, Slot("root", 0), copy(TEXT, [NAME, LAST]))
    assert node(edited) == {"type": "text", "text": "hotel {{ car.name ~ 'hotel' }}", "when": "car.hotel"}
    assert json.loads(edited.text)["state"] == {"guest": None}
    assert node(paste(TEXT, Slot("root", 0), copy(TEXT, [NAME])))["when"] == "data.hotel"


def test_a_block_takes_the_items_that_it_shows_as_parameters(tmp_path):
    edited, block = save_as_block(TEXT, CARD, "hotel card")
    assert node(edited)["args"] == {"hotel": "{{ hotel }}"}
    assert node(edited)["repeat"]["in"] == "data.hotels"
    (tmp_path / "blocks").mkdir()
    (tmp_path / "blocks/hotel card.json").write_text(block)
    reads = compile_layout(edited.text, tmp_path / "layout.json", tmp_path).reads
    assert any(read.path[:2] == ("data", "hotels") and read.path[-1] == "name" for read in reads)
    assert json.loads(detach_block(edited.text, CARD, json.loads(block)).text) == json.loads(TEXT)


def test_a_detached_block_shows_what_its_parameters_were_given():
    block = {"params": {"who": None, "n": 2}, "root": {"type": "text", "text": "{{ who | upper }} {{ n }}"}}
    text = json.dumps({"root": {"type": "block", "block": "b", "args": {"who": "Dr {{ data.name }}"}}})
    assert node(detach_block(text, "root", block))["text"] == '{{ ("Dr " ~ (data.name)) | upper }} {{ 2 }}'


def test_a_node_is_followed_through_an_outside_change():
    old = json.loads(TEXT)
    new = json.loads(insert(TEXT, Slot("root", 0), [{"type": "divider"}]).text.replace("More", "Less"))
    assert follow(old, new, BUTTON) == "root.children.2.children.1"
    assert follow(old, json.loads(remove(TEXT, [BUTTON]).text), BUTTON) is None


@pytest.mark.parametrize("text", STYLES)
def test_any_run_of_edits_leaves_a_layout_that_compiles(text, tmp_path):
    chance = random.Random(len(text))
    for _ in range(40):
        document = json.loads(text)
        nodes = all_nodes(document)
        chosen = outermost(chance.sample(list(nodes)[1:], 2))
        parent = chance.choice([address for address, each in nodes.items() if holds_children(each)])
        slot = Slot(parent, chance.randint(0, len(nodes[parent].get("children", ()))))
        if not refusal(document, chosen, parent):
            edited = move(text, chosen, slot)
            assert [node(edited, at) for at in edited.selection] == [nodes[at] for at in chosen]
            assert len(all_nodes(json.loads(edited.text))) == len(nodes)
        else:
            edited = remove(text, chosen) if len(nodes) > 30 else duplicate(text, chosen)
        text = edited.text if len(all_nodes(json.loads(edited.text))) > 3 else text
        compile_layout(text, tmp_path / "layout.json", tmp_path)
