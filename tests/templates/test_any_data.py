"""Every template, on its stress fixtures and on JSON of the wrong shape."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.infer.stress import stress_data
from designer.project.templates import load_template
from tests.templates.hosting import ANY_SHAPE, JUNK, TEMPLATES, sample, samples

each_template = pytest.mark.parametrize("template", TEMPLATES)
MARKUP = '<img src=x class="planted"></script><!-- $& {{ x }}'
# What any template reads, beside the keys of its own sample.
COMMON_KEYS = (
    "id name title label value amount currency date status format type filter meta properties constructor"
)

# One round trip for all the cases: the frame feeds itself, as if from its parent.
SHOW_EACH = """(text) => JSON.parse(text).map((data) => {
  dispatchEvent(new MessageEvent("message", {source: parent, data: {type: "mcp_app_data", data}}));
  const main = document.querySelector("main");
  const labels = [...main.querySelectorAll("[title], [aria-label], input, textarea")];
  const root = document.documentElement;
  return {
    state: document.body.dataset.state,
    text: [main.innerText, ...labels.flatMap((one) => [one.title, one.ariaLabel, one.value])].join(" "),
    foreign: main.querySelectorAll("img, script, iframe, .planted").length,
    overflow: root.scrollWidth - root.clientWidth,
  };
})"""


def faults(app, cases, widths, states):
    found = []
    for width in widths:
        app.resize(width)
        for (name, data), seen in zip(
            cases.items(), app.frame.evaluate(SHOW_EACH, json.dumps(list(cases.values()))), strict=True
        ):
            # A word that the data itself holds is not junk.
            own = " ".join(re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(data)))
            junk = [word for word in JUNK.findall(seen["text"]) if word not in own]
            threw = "could not be drawn" in seen["text"]
            if junk or threw or seen["foreign"] or seen["overflow"] or seen["state"] not in states:
                found.append((name, width, junk, seen | {"text": seen["text"][:200]}))
    return found


@each_template
def test_samples_and_stress_fixtures_show_well(template, open_app):
    app = open_app(template, files=ANY_SHAPE)
    assert faults(app, samples(template), [280, 480, 599, 760, 1300], {"data"}) == []
    assert faults(app, stress_data(sample(template), None, 1), [280, 600], {"data", "empty"}) == []


def places(value, path=()):
    yield path
    members = (
        value.items() if isinstance(value, dict) else enumerate(value[:2]) if type(value) is list else ()
    )
    for key, inner in members:
        yield from places(inner, (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


def wrong_shapes(template):
    """Any JSON at all, and the sample with any JSON in one of its places."""
    data = sample(template)
    paths = list(places(data))
    names = {key for path in paths for key in path if isinstance(key, str)}
    keys = st.sampled_from(
        sorted(names | {*COMMON_KEYS.split(), *load_template(template).options, "", MARKUP})
    )
    odd = [
        None,
        True,
        0,
        -1.5,
        1e308,
        5e-324,
        1773144000,
        "",
        " ",
        "2026-03-10",
        "2026-02-31",
        MARKUP,
        "w" * 200,
    ]
    anything = st.recursive(
        st.sampled_from(odd),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
        max_leaves=8,
    )
    cases = []

    @settings(max_examples=60)
    @given(st.sampled_from(paths), anything)
    def collect(path, value):
        cases.extend([value, replaced(data, path, value)])

    collect()
    return {json.dumps(case)[:600] + str(number): case for number, case in enumerate(cases)}


@each_template
def test_json_of_the_wrong_shape_never_throws_or_shows_junk(template, open_app):
    cases = wrong_shapes(template)
    # With no schema to turn it away, everything reaches the template's own code.
    app = open_app(template, files=ANY_SHAPE)
    assert faults(app, cases, [280], {"data", "empty", "error"}) == []


@pytest.mark.parametrize("template", ["dashboard", "explorer", "form"])
def test_a_burst_of_messages_ends_on_the_last(template, open_app):
    app = open_app(template, "localbosses", motion=True)
    burst = [sample(template) | {"title": f"Message {number}"} for number in range(100)]
    app.page.evaluate("burst => burst.forEach((data) => post({type: 'mcp_app_data', data}))", burst)
    app.settle()
    assert "Message 99" in app("header").inner_text()
