import json

import jsonschema
import pytest

from designer.builder.built import SIZE_BUDGET
from tests.support import needs
from tests.templates.hosting import TEMPLATES, sample, samples

OVERFLOW = "element => element.scrollWidth - element.clientWidth"


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_sample_passes_the_schema(template):
    schema = json.loads((needs.ROOT / "app_templates" / template / "schema.json").read_text(encoding="utf-8"))
    assert "default" in samples(template)
    for data in samples(template).values():
        jsonschema.validate(data, schema)


def test_metrics_take_one_two_then_more_columns(open_app):
    app = open_app("dashboard").send(sample("dashboard"))
    for width, columns in {280: 1, 300: 1, 301: 2, 599: 2, 600: 4, 1300: 4}.items():
        app.resize(width)
        tops = app("li.card").evaluate_all("cards => cards.map((card) => card.offsetTop)")
        assert tops.count(tops[0]) == columns, width


@pytest.mark.parametrize("template", ["grid", "explorer"])
def test_default_columns_fit_from_600_however_many_the_data_has(template, open_app):
    wide = {f"amount{n}": 123456789.12 for n in range(8)} | {"name": "x" * 300, "status": "y" * 300}
    wide["z" * 200 + " status"] = "open"
    app = open_app(template).send([wide])
    for width in [600, 760]:
        app.resize(width)
        assert app(".table-card").last.evaluate(OVERFLOW) == 0
        assert app("th:visible").count() >= 3


@pytest.mark.parametrize("template", TEMPLATES)
def test_an_app_fits_the_size_limit_with_a_huge_schema_and_actions(template, app_html):
    schema = {
        "properties": {f"key{n}": {"properties": {"a": {"enum": [n], "minimum": 0}}} for n in range(900)}
    }
    options = {"actions": [{"label": "Purge", "tool": "purge", "confirm": "Sure?"}], "refresh_seconds": 60}
    files = {"schema.json": json.dumps(schema), "app.js": "App.onRender(() => {})"}
    assert len(app_html(template, options=options, files=files).encode()) < SIZE_BUDGET
