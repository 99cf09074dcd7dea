"""The chart kit, through the analytics and dashboard templates."""

import pytest
from playwright.sync_api import expect

from designer.builder.built import SIZE_BUDGET
from tests.templates.hosting import ANY_SHAPE, EACH_WAY, JUNK, by_keyboard, payload, sample

MARKS = {"line": ".marks .line", "area": ".area", "column": "rect", "bar": ".bar"}
MARKS |= {"donut": ".disc:has(.hole) path", "pie": ".disc:not(:has(.hole)) path"}


def chart(kind, values, **more):
    points = [{"label": f"p{n}", "value": value} for n, value in enumerate(values)]
    return {"chart": {"type": kind, "points": points, **more}}


def reading(app):
    return app(".cursor").first.get_attribute("aria-valuetext")


def test_every_type_is_read_by_pointer_by_keyboard_and_as_text(open_app):
    app = open_app("analytics")
    for kind, mark in MARKS.items():
        app.send(chart(kind, [10, 30, 60]))
        expect(app(mark).first).to_be_attached()
        expect(app(".chart .sr-only")).to_have_text(f"A chart of {kind} type. p0: 10. p1: 30. p2: 60.")
        cursor = app(".cursor")
        cursor.press("End")
        expect(app(".tooltip")).to_contain_text("p260")
        expect(app(".tooltip")).to_be_visible()
        cursor.press("Escape")
        expect(app(".tooltip")).to_be_hidden()
        (app("p[data-index='1']") if kind in ("donut", "pie") else cursor).hover()
        expect(app(".tooltip")).to_be_visible()
        assert reading(app).startswith("p1: 30")
        app.page.mouse.move(0, 0)


@pytest.mark.parametrize("point", [lambda day, n: [day, n], lambda day, n: {"date": day, "value": n}])
def test_the_points_of_each_series_keep_their_own_labels(open_app, point):
    series = [{"name": name, "data": [point("2026-03-01", 1), point("2026-03-02", 2)]} for name in "AB"]
    app = open_app("analytics", mapping={"chart": "series"}).send({"series": series})
    app(".cursor").first.press("End")
    assert reading(app).startswith("Mar 2, 2026")
    expect(app(".marks .line")).to_have_count(2)


def test_every_type_copes_with_awkward_values_at_280(open_app):
    app = open_app("analytics")
    app.resize(280)
    for kind in MARKS:
        for values in [[-3, 4], [1, None, 2], [7], [3e-9, 1e-9], [0, 0], [1e308, 1e308, -1e308], range(500)]:
            app.send(chart(kind, values, stacked=True))
            state, html, width = app.frame.evaluate(
                "[document.body.dataset.state, content.innerHTML, document.documentElement.scrollWidth]"
            )
            assert (state, width) == ("data", 280), (kind, values)
            assert not JUNK.search(html), (kind, values)
            assert "Infinity" not in html


def test_ticks_are_round_and_marks_are_to_scale(open_app):
    app = open_app("analytics")
    for kind, values, ticks in [
        ("column", [1, 2], "2 1 0"),
        ("area", [0.011, 0.018], "0.02 0.015 0.01 0.005 0"),
        ("line", [1012, 1087], "1.1K 1.08K 1.06K 1.04K 1.02K 1K"),
        ("line", [100_001, 100_004], "100,004 100,003 100,002 100,001"),
        ("area", [-3, 4], "4 2 0 -2 -4"),
        ("area", [0.0003], "0.0003 0.0002 0.0001 0"),
        ("area", [0, 0], "1 0"),
        ("column", [-10, 30], "30 20 10 0 -10"),
    ]:
        assert app.send(chart(kind, values))(".y-axis span").all_text_contents() == ticks.split()
    boxes = app("rect").evaluate_all("all => all.map((r) => [r.getAttribute('y'), r.getAttribute('height')])")
    assert boxes == [["75%", "25%"], ["0%", "75%"]]
    expect(app.send(chart("donut", [5, -1]))(".bar")).to_have_count(2)
    assert app.send(chart("line", [1, 2, None, 3, 4]))(".marks .line").get_attribute("d").count("M") == 2
    expect(app.send(chart("pie", range(1, 10)))(".shares p").last).to_have_text("4 others1022.2%")


def test_100000_points_keep_their_peak(open_app):
    app = open_app("analytics")
    app.page.evaluate(
        """post({type: "mcp_app_data", data: {chart: {type: "column", points: Array.from({length: 1e5},
          (_, n) => ({date: 1.7e9 + n * 60, value: n === 777 ? 1000 : n % 7}))}}})"""
    )
    path = app(".marks .line").get_attribute("d")
    assert len(path) < 20_000
    assert ",0 " in path


def test_series_come_long_wide_or_nested(open_app):
    app = open_app("analytics")
    long = [("2026-02", "a", 1), ("2026-01", "a", 5), ("2026-02", "b", 4), ("2026-02", "a", 2)]
    for data in [
        [{"date": date, "series": name, "count": count} for date, name, count in long],
        {"chart": [{"month": "2026-01", "a": 5}, {"month": "2026-02", "a": 3, "b": 4}]},
        {
            "series": [
                {"name": name, "points": [{"label": "2026-02", "value": n}]} for name, n in ["a3", "b4"]
            ]
            + [{"name": "a", "points": [{"label": "2026-01", "value": 5}]}]
        },
        {
            "chart": {
                "labels": ["2026-01", "2026-02"],
                "datasets": [{"label": "a", "data": [5, 3]}, {"label": "b", "data": [None, 4]}],
            }
        },
    ]:
        assert reading(app.send(data)).lower() == "feb 2026: a 3, b 4"
    app.send({"chart": [{"name": "Mon", "revenue": 900, "orders": 3}]})
    expect(app(".plot")).to_have_count(2)


def test_a_long_table_through_a_mapping(open_app):
    rows = payload("vega-unemployment")
    mapping = {
        "chart": "[]",
        "chart_label": "[].date",
        "chart_value": "[].count",
        "chart_series": "[].series",
    }
    app = open_app("analytics", "mcp", mapping=mapping, files=ANY_SHAPE).send(rows)
    expect(app(".marks .line")).to_have_count(6)
    expect(app(".bar-row")).to_have_count(14)
    latest = [row for row in rows if row["date"] == max(row["date"] for row in rows[-3:])]
    expect(app(".figure").first).to_have_text(f"{sum(row['count'] for row in latest):,}")
    app(".bar-row").filter(has_text="Agriculture").click()
    assert reading(app) == f"Feb 2010: {next(r['count'] for r in latest if r['series'] == 'Agriculture')}"


@pytest.mark.parametrize(("protocol", "use"), EACH_WAY)
def test_a_click_filters_and_the_filter_opens_its_records(open_app, protocol, use):
    app = open_app("analytics", protocol, options={"drilldown_app": "grid"}).send(sample("analytics"))
    use(app(".legend button").nth(1))
    expect(app("rect")).to_have_count(12)
    cursor = app(".cursor").first
    if use is by_keyboard:
        cursor.press("Home")
        cursor.press("Enter")
        expect(cursor).to_be_focused()
    else:
        cursor.click(position={"x": 20, "y": 20})
    app.send(sample("analytics"))
    expect(app(".chip")).to_have_text(["Jan 2026", "Partners"])
    expect(app(".hole")).to_have_text("$56,300Total")

    use(app.button("Show records"))
    assert app.navigations(1) == [("grid", {"filter": {"label": "2026-01", "series": "Partners"}})]
    use(app(".chip").first)
    use(app(".chip").first)
    expect(app("rect:not(.passed-over)")).to_have_count(48)
    expect(cursor).to_be_focused()


def test_options_choose_the_chart_and_a_metric_shows_its_target(open_app):
    options = {"chart_type": "donut", "chart_title": "Mix", "chart_format": "money"}
    app = open_app("dashboard", options=options)
    app.send(chart("line", [1, 3]) | {"metrics": {"seats": {"value": 30, "target": 120}}})
    expect(app("[data-option=chart_title]")).to_have_text("Mix")
    expect(app(".shares p")).to_have_text(["p0$125%", "p1$375%"])
    expect(app(".meter")).to_have_attribute("aria-valuenow", "25")
    expect(app("[data-field='metrics.seats']")).to_have_text("Seats")


def test_any_app_can_draw_a_chart_and_holds_only_its_types(open_app, app_html):
    script = """App.onRender((data, content) => content.append(
      App.chart({type: "bar", labels: ["a", "b"], values: [1, 2], onPick: App.sendMessage}),
      App.chart({type: "sparkline", values: [1, 3, 2]}), App.chart({type: "progress", value: 1, target: 4})));"""
    app = open_app("grid", "mcp", files={"app.js": script}).send(sample("grid"))
    expect(app(".sparkline, .meter")).to_have_count(2)
    app(".bar").last.click()
    assert app.requests(1)[0][1]["content"][0]["text"] == "b"
    html = app_html("grid", files={"app.js": script})
    assert len(html.encode()) < SIZE_BUDGET
    assert "y-axis" not in html


@pytest.mark.parametrize("template", ["analytics", "dashboard"])
def test_the_heaviest_settings_stay_in_budget(app_html, template):
    options = {"chart_type": "auto", "refresh_seconds": 60}
    options["actions"] = [{"label": "Reset", "tool": "reset", "confirm": "Reset?"}]
    mapping = {"chart": "rows[]", "chart_label": "on", "chart_value": "n", "fields": [{"path": "total"}]}
    for settings in [{}, {"mapping": mapping}]:
        assert len(app_html(template, options=options, **settings).encode()) < SIZE_BUDGET
