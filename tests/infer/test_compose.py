"""Which data gets a layout, and the nodes for single fields and lists."""

import json
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designer import api
from designer.base.errors import DesignerError
from designer.infer import new_app_files, parse_sample, suggest_template
from designer.infer.nodes import field_node, list_node
from designer.layout.document import compile_layout
from designer.project.load import load_project
from tests.infer.composed import INVOICE, PEOPLE, PRODUCTS, REPORT

HOTEL = {"hotel": ("data", "hotels", "*")}
HOTELS = {
    "currency": "EUR",
    "hotels": [
        {
            "name": f"Casa {n}",
            "photo": f"hotel{n}.jpg",
            "price": 90 + n,
            "rating": 8 + n / 2,
            "tags": ["Pool"],
        }
        for n in range(3)
    ],
}


def rows(**fields):
    return json.loads(f"[{','.join(json.dumps(fields).replace('N', digit) for digit in '123')}]")


@pytest.mark.parametrize(
    ("data", "template"),
    [
        (PRODUCTS, "layout"),
        (INVOICE, "layout"),
        (REPORT, "layout"),
        (PEOPLE, "layout"),
        ({"series": rows(label="Day N", value="N.5"), "top": rows(country="Land N", users="N.0")}, "layout"),
        (
            {"hits": {"total": {"value": 9}, "max_score": 1.5, "hits": rows(name="Lamp N", status="new")}},
            "grid",
        ),
        ({key: REPORT[key] for key in ("summary", "monthly")}, "dashboard"),
        (
            rows(title="Bug N", status="open", user={"login": "uN", "avatar_url": "https://a.example/N"}),
            "grid",
        ),
        (rows(name="scanN.png", status="ready", owner="Team N"), "grid"),
        (rows(name="Cafe N", status="open", rating="N.5"), "grid"),
        ({"id": 7, "name": "Ada", "email": "ada@a.example", "city": "Bath"}, "detail"),
    ],
)
def test_a_template_is_kept_where_it_shows_the_data_whole(data, template):
    assert suggest_template(parse_sample(json.dumps(data))) == template


@pytest.mark.parametrize("template", ["layout", "grid"])
def test_the_domains_of_shown_pictures_are_declared(project_dir, template):
    files = new_app_files(load_project(project_dir), "x", parse_sample(json.dumps(PRODUCTS)), template)
    app = tomllib.loads(files[project_dir / "apps/x/app.toml"])
    assert app["resource"] == {"csp": {"resourceDomains": ["https://cdn.shop.example"]}}


def test_photos_beside_the_data_become_sample_photos(project_dir, tmp_path):
    (tmp_path / "hotel1.jpg").write_bytes(b"photo")
    (file := tmp_path / "hotels.json").write_text(json.dumps(HOTELS))
    added = api.add_app(project_dir, "hotels", data=file)
    assert (added.template, (added.path / "fixtures/hotel1.jpg").read_bytes()) == ("layout", b"photo")


@pytest.mark.parametrize(
    ("key", "wanted"),
    [
        ("photo", {"type": "image", "src": "{{ hotel.photo }}"}),
        ("price", {"type": "text", "text": "{{ hotel.price | money(currency=data.currency) }}"}),
        ("rating", {"type": "rating", "value": "{{ hotel.rating }}", "max": 10}),
        ("tags", {"type": "row", "when": "hotel.tags"}),
    ],
)
def test_a_field_gets_the_component_that_suits_it(key, wanted):
    assert wanted.items() <= field_node(HOTELS, (*HOTEL["hotel"], key), HOTEL).items()


def test_a_list_takes_the_look_that_is_asked_for_and_a_free_name():
    path = ("data", "hotels")
    kinds = [list_node(HOTELS, path, look=look)["type"] for look in (None, "cards", "table")]
    assert kinds == ["carousel", "grid", "table"]
    assert list_node(HOTELS, path, {"hotel": None})["children"][0]["repeat"]["as"] == "hotel2"


WORDS = (
    "id name items lines amount total subtotal currency date value rows columns node photo rating tags street"
)
WORDS += " city first_name last_name dateTime a.b it's {{x}} {%if \\ in 2026-01-01 größe"
SCALARS = [
    None,
    True,
    0,
    4.5,
    10**400,
    1773133200,
    "",
    "usd",
    "2026-01-01",
    "a.jpg",
    "{{",
    "https://a.example/1",
]
RECORD = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS.split()), inner, max_size=6)
    ),
)


def test_any_data_gives_a_layout_that_compiles(project_dir):
    project, made = load_project(project_dir), []

    @settings(suppress_health_check=list(HealthCheck), max_examples=150)
    @given(st.dictionaries(st.sampled_from(WORDS.split()), RECORD, min_size=1), st.integers(0, 3))
    def attempt(record, wrapping):
        data = [record, [record] * 3, {"items": [record]}, record | {"lines": [record] * 3}][wrapping]
        try:
            sample = parse_sample(json.dumps(data))
        except DesignerError:
            return
        file = project_dir / "apps/x/layout.json"
        made.append(compile_layout(new_app_files(project, "x", sample, "layout")[file], file, project_dir))

    attempt()
    assert len(made) > 100
