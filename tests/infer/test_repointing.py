from dataclasses import replace

from designer.infer.repointing import repoint
from designer.project.load import load_project

DATA = {
    "total": 9,
    "days": [{"day": "Mon", "visits": 4, "name": "a"}],
    "shops": [{"name": "North", "sales": 5}],
}


def mapped(project_dir, name, **mapping):
    return replace(load_project(project_dir).app(name), mapping=mapping)


def test_a_chart_with_other_rows_loses_only_the_fields_of_its_old_ones(project_dir):
    fields = [{"path": "total"}, {"path": "visits", "label": "Visits"}]
    app = mapped(
        project_dir, "dashboard", chart="days", chart_label="name", chart_value="visits", fields=fields
    )
    assert repoint(app, "chart", "shops", DATA) == {
        ("mapping", "chart"): "shops",
        ("mapping", "chart_value"): None,
        ("mapping", "fields"): [{"path": "total"}],
    }


def test_a_table_with_other_rows_keeps_the_columns_that_they_have_too(project_dir):
    app = mapped(project_dir, "grid", records="days", fields=[{"path": "day"}, {"path": "name"}])
    assert repoint(app, "records", "shops", DATA)["mapping", "fields"] == [{"path": "name"}]
    assert repoint(app, "records", "days", DATA) == {("mapping", "records"): "days"}
