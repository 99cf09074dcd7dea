"""Adaptive Cards as layouts, beside what Microsoft's own expander makes of them."""

import json
import re
import subprocess

import pytest

from designer import api
from designer.base.errors import DesignerError
from tests.support import command, needs
from tests.support.apps import small_project

EXPAND = """
const [template, data] = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(new (require("adaptivecards-templating").Template)(template).expand({$root: data})));
"""
CARDS = (
    "CarouselTemplatedPages ExpenseReport FlightDetails FlightUpdateTable FoodOrder InputForm InputsWithValidation "
    "OrderConfirmation Restaurant ShowCardWizard StockUpdate WeatherLarge"
)
SHOWN = {"TextBlock": ["text"], "TextRun": ["text"], "facts": ["title", "value"], "choices": ["title"]}


def expanded(template, data):
    done = subprocess.run(
        ["node", "--input-type=commonjs", "-e", EXPAND],
        input=json.dumps([template, data]),
        cwd=needs.node_modules().parent,
        capture_output=True,
        check=True,
        encoding="utf-8",
    )
    return json.loads(done.stdout)


def texts_in(value, kind=None):
    if isinstance(value, list):
        for item in value:
            yield from [item] if kind == "inlines" and isinstance(item, str) else texts_in(item, kind)
    elif isinstance(value, dict) and value.get("isVisible") is not False:
        keys = ["title"] if kind == "actions" else SHOWN.get(value.get("type", kind), ["label"])
        yield from (str(value[key]) for key in keys if key in value)
        for key, item in value.items():
            yield from texts_in(item, key)


def letters(text):
    return re.sub(r"[\s*_]|\\n", "", text)


def card(*body, **more):
    return {"type": "AdaptiveCard", "version": "1.5", "body": list(body), **more}


def block(text, **more):
    return {"type": "TextBlock", "text": text, **more}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return small_project(tmp_path_factory.mktemp("cards") / "project")


@pytest.fixture
def open_card(project, open_layout, tmp_path):
    def open_(template, data):
        for name, value in (("card", template), ("data", data)):
            (tmp_path / name).with_suffix(".json").write_text(json.dumps(value), encoding="utf-8")
        added = api.add_app(project, tmp_path.name, card=tmp_path / "card.json", data=tmp_path / "data.json")
        app = open_layout(json.loads((added.path / "layout.json").read_text(encoding="utf-8"))).send(data)
        app.expect_state("data")
        return app, added.notes

    return open_


def assert_shows(app, expansion):
    """A card's own client writes DATE and TIME, and leaves a missing value's `${…}` as it is."""
    shown = letters(app("#data").text_content())
    wanted = [re.sub(r"\[(.*?)\]\(.*?\)", r"\1", text) for text in texts_in(expansion)]
    pieces = [letters(piece) for text in wanted for piece in re.split(r"\{\{.*?\}\}|\$\{.*?\}", text)]
    assert any(pieces)
    assert [piece for piece in set(pieces) if shown.count(piece) < pieces.count(piece)] == []
    assert not re.search(r"\$\{|\{\{", shown)


@pytest.mark.parametrize("name", CARDS.split())
def test_a_sample_card_shows_the_expanders_text(open_card, name):
    template, data = (
        json.loads((needs.reference_data("cards") / f"{name}.{part}.json").read_text(encoding="utf-8-sig"))
        for part in ("template", "data")
    )
    app, notes = open_card(template, data)
    assert_shows(app, expanded(template, data))
    assert not [note for note in notes if "}, since" in note]
    app.resize(280)
    assert app.frame.evaluate("document.documentElement.scrollWidth") <= 280


def test_expressions_give_the_expanders_values(open_card):
    data = {"n": 7, "f": 2.5, "s": "ada Love", "in": "x", "no": False, "t": "2027-03-04T15:06:07.089Z"}
    data |= {"rows": [{"v": 3, "k": "b"}, {"v": 1, "k": "a"}, {"v": 8, "k": "c"}]}
    written = (
        "n / 2; f / 2; n % 4 + n * 2; 'a' + n; s & in; if(!no && n > 3, 'y', 'n'); if(!no == true, 1, 2); round(f);"
        "toUpper(substring(s, 1, 4)); titleCase(s); sentenceCase(s); last(split(s, ' ')); count(rows); max(n, 9, f);"
        "join(select(where(rows, r, r.v > 2), r => r.k), '+'); first(sortByDescending(rows, 'v')).k; div(n, 2);"
        "coalesce(s, n); if(!exists(n) || empty(s), 1, 2); if(endsWith(s, 've'), 1, 2); concat(s, '}', n);"
        "if(all(rows, r, r.v > 1), 1, 2); average(select(rows, r, r.v)); formatNumber(1234.5, 2); $root.rows[n - 6].k;"
        "formatDateTime(t, 'dddd, MMM d yy h:mm:ss tt'); formatDateTime(t); formatEpoch(1700000000, 'yyyy-MM-dd HH')"
    )
    template = card(*(block(f"<${{{one.strip()}}}>") for one in written.split(";")))
    template["body"].append(block("${$index}:${k}", **{"$data": "${rows}", "$when": "${v != 1}"}))
    app, notes = open_card(template, data)
    assert app(".ui-text").all_text_contents() == list(texts_in(expanded(template, data)))
    assert not notes


def test_inputs_are_checked_and_sent_with_the_actions_data(open_card):
    choices = [{"$data": "${sizes}", "title": "${name}", "value": "${id}"}, {"title": "Other", "value": "o"}]
    template = card(
        {"type": "Input.Text", "id": "who", "label": "Name", "isRequired": True},
        {"type": "Input.ChoiceSet", "id": "size", "label": "Size", "choices": choices},
        {"type": "Input.Toggle", "id": "gift", "title": "Gift", "valueOn": "yes", "valueOff": "no"},
        block("Secret", id="more", isVisible=False),
        actions=[
            {"type": "Action.Execute", "title": "Order", "verb": "order", "data": {"shop": "${shop}"}},
            {"type": "Action.ToggleVisibility", "title": "More", "targetElements": ["more"]},
        ],
    )
    app, _ = open_card(template, {"shop": 4, "sizes": [{"name": "Small", "id": "s"}]})
    assert "Secret" not in app.text()
    app.button("More").click()
    assert "Secret" in app.text()
    app.button("Order").click()
    app.frame.get_by_label("Name").fill("Ada")
    app.frame.get_by_label("Size").select_option(label="Small")
    app.frame.get_by_label("Gift").check()
    app.button("Order").click()
    assert app.tool_calls(1) == [("order", {"shop": 4, "who": "Ada", "size": "s", "gift": "yes"})]


def test_a_card_with_no_data_shows_and_its_braces_stay_text(open_card):
    app, _ = open_card(card(block("{{ 1 + 1 }} {% x %} {# y")), {})
    assert app(".ui-text").all_text_contents() == ["{{ 1 + 1 }} {% x %} {# y"]


def test_the_command_lists_what_it_left_out(project, tmp_path):
    unknown = {"type": "Chart.Gauge", "fallback": block("No gauge")}
    template = card(unknown, block("${base64(name)} ${name}"), backgroundImage="https://a.example/b.png")
    (tmp_path / "card.json").write_text(
        json.dumps({"attachments": [{"content": template}]}), encoding="utf-8"
    )
    said = command.run("add", project, "partly", "--card", tmp_path / "card.json").stdout
    for words in ("Chart.Gauge; its fallback", "no function base64", "backgroundImage", "data is made up"):
        assert words in said
    assert "No gauge" in api.build(project, "partly")


def test_what_is_no_card_is_refused(project, tmp_path):
    (tmp_path / "card.json").write_text("[1]", encoding="utf-8")
    with pytest.raises(DesignerError, match="no Adaptive Card"):
        api.add_app(project, "none", card=tmp_path / "card.json")
    assert not (project / "apps" / "none").exists()
