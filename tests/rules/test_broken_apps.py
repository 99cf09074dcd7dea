"""Apps that run without an error and still show their reader nothing of use, and sound ones that resemble them."""

import json

import pytest

from designer.check.binding_fixes import rebound_files
from designer.check.rule import choose_rules
from designer.check.running.cells import Selection
from designer.check.running.run import run_check
from designer.project.load import load_project
from designer.project.scaffold import add_app, create_project
from tests.support.apps import mcp_app, page, small_project

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
HEIGHT = 'send({method: "ui/notifications/size-changed", params: {height: %d}})'


def reporting(height):
    return mcp_app(script=f'addEventListener("message", ({{data}}) => data.params && {HEIGHT % height})')


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        (mcp_app(style="body { opacity: 0 }"), "nothing"),
        (mcp_app("<canvas></canvas>", style="p { display: none }"), "nothing"),
        (mcp_app(f"<img src={PIXEL} width=200>", style="p { display: none }"), "nothing"),
        (reporting(0), "height"),
        (reporting(40), None),
        (
            mcp_app(
                "<canvas id=c></canvas>", 'c.getContext("2d").fillRect(0, 0, 9, 9)', "p { display: none }"
            ),
            None,
        ),
    ],
    ids=["unseen", "empty canvas", "clear picture", "no height", "text", "drawing"],
)
def test_blank(findings, html, kind):
    found = findings("blank", html)
    assert [(one.severity, one.data["kind"]) for one in found] == ([("error", kind)] if kind else [])
    assert all(one.advice for one in found)


def test_broken_pictures_are_one_finding_and_the_network_being_off_is_none(findings):
    sound = f'<img src="{PIXEL}" alt=a><img src="https://example.invalid/a.png" alt=b>'
    [found] = findings("image", page(sound + '<img src="data:image/png;base64,AAAA" alt=c>' * 5))
    assert (found.severity, found.data["elements"]) == ("warning", 5)


def test_a_picture_that_a_template_replaces_is_still_broken(browser, tmp_path):
    project = small_project(tmp_path / "p", ["detail"])
    app = project / "apps/detail"
    (app / "schema.json").unlink()
    (app / "app.toml").write_text(
        'template = "detail"\n[[mapping.fields]]\npath = "photo"\nformat = "image"\n'
    )
    (app / "fixtures/default.json").write_text(
        json.dumps({"name": "A", "photo": "data:image/png;base64,AAAA"})
    )
    cell = Selection(fixtures=["default"], states=["data"], widths=[600], schemes=["light"], depth=0)
    [found] = run_check(load_project(project), cell, choose_rules(["image"]), browser, cached=False).findings
    assert "data:" in found.message


def test_an_app_that_was_kept_from_its_declared_library_is_only_for_review(findings, tmp_path):
    html = page(
        "".join(f"<script src=https://cdn.invalid/{name}.js></script>" for name in "ab"), "Globe.draw()"
    )
    assert {one.severity for one in findings("script-error network", html)} == {"error"}
    (tmp_path / "app.meta.json").write_text('{"ui": {"csp": {"resourceDomains": ["https://cdn.invalid"]}}}')
    found = findings("script-error network", html)
    assert [(one.rule, one.severity) for one in found] == [("network", "review"), ("script-error", "review")]


def test_refused_webassembly_is_found_though_the_app_catches_it(findings):
    html = page(script="WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).catch(() => {})")
    [found] = findings("sandbox", html)
    assert found.data["feature"] == "wasm"
    assert "JSON.parse" not in found.message + found.advice
    assert findings("sandbox", html, host="claude") == ()


def test_a_caught_test_for_eval_is_no_finding(findings):
    assert (
        findings("sandbox", page(script='try { new Function("") } catch (error) { console.log(error) }'))
        == ()
    )
    assert len(findings("sandbox", page(script="try { new Function(location.hash) } catch {}"))) == 1


def test_a_handler_that_is_set_after_connecting(findings):
    late = mcp_app().replace('data.method === "ui', 'window.listens && data.method === "ui')
    late = late.replace("data.result.hostContext;", "setTimeout(() => { window.listens = true }, 150);")
    late = late.replace("<p id=out>", "<p id=out>Waiting")
    [found] = findings("handshake blank", late, states=["loading", "data"])
    assert (found.severity, "after connecting" in found.message) == ("error", True)
    warned = mcp_app(script="""console.warn('[ext-apps] "toolresult" handler registered after connect()')""")
    assert [one.severity for one in findings("handshake sandbox", warned)] == ["warning"]
    assert findings("handshake", mcp_app(), states=["loading", "data"]) == ()


def test_a_menu_worked_through_its_active_descendant(findings):
    items = "".join(f'<div role=menuitem id=i{n} style="height: 30px">Item {n}</div>' for n in range(9))
    menu = f'<div id=m role=menu aria-label=Fruit style="height: 90px; overflow: auto">{items}</div>'
    field = "<input aria-label=Search aria-controls=m aria-activedescendant=i0>"

    def faults(body):
        return {one.data.get("axe", one.rule) for one in findings("a11y keyboard", page(body), depth=0)}

    assert faults(menu) - faults(field + menu) == {"scrollable-region-focusable", "keyboard"}


def test_each_element_has_its_own_overflow(findings):
    html = page(
        '<p class=a style="width: 455px">A</p><p class=b style="width: 410px">B</p>', style="body{margin:0}"
    )
    assert {one.selector: one.data["overflow"] for one in findings("overflow", html)} == {
        "p.a": 55,
        "p.b": 10,
    }


def unbound(folder, **chosen):
    return run_check(load_project(folder), Selection(**chosen), choose_rules(["binding"]), None).findings


def mend(folder, finding):
    for file, text in rebound_files(load_project(folder), finding).items():
        file.write_text(text, encoding="utf-8")


def test_a_misspelt_field_in_a_layout_is_found_and_mended(tmp_path):
    create_project(tmp_path, empty=True)
    add_app(tmp_path, "card", "layout")
    app = tmp_path / "apps/card"
    nodes = [
        {"text": "The titel: {{ data.titel }}"},
        {"text": "{{ data.rows[0].nmae }} {{ data.rare }} {{ data.none[0].name }}"},
        {"text": "{{ data.note | default('None') }} {{ data.alias or data.title }}"},
        {"text": "{{ data.offer.code }}", "when": "data.offer"},
    ]
    root = {"type": "stack", "children": [{"type": "text", **node} for node in nodes]}
    (app / "layout.json").write_text(json.dumps({"root": root}))
    (app / "fixtures/default.json").write_text('{"title": "A", "rows": [{"name": "B"}], "none": []}')
    (app / "fixtures/other.json").write_text('{"rare": 0}')
    found = unbound(tmp_path, fixtures=["default"])
    assert {one.data["path"]: one.data["nearest"] for one in found} == {
        "data.titel": "title",
        "data.rows[].nmae": "name",
    }
    for one in found:
        mend(tmp_path, one)
    assert unbound(tmp_path) == ()
    assert "The titel: {{ data.title }}" in (app / "layout.json").read_text()


def test_a_mapping_that_points_at_nothing(tmp_path):
    app = small_project(tmp_path / "p", ["dashboard"]) / "apps/dashboard"
    assert unbound(tmp_path / "p") == ()
    (app / "fixtures/default.json").write_text('{"stats": {"revenue": 5, "orders": 2}}')
    mapping = '[mapping]\ntitle = "nowhere"\n[[mapping.fields]]\npath = "stats.revenu"\n'
    (app / "app.toml").write_text(
        f'template = "dashboard"\n{mapping}[[mapping.fields]]\npath = "stats.orders"\n'
    )
    lost, misspelt = unbound(tmp_path / "p")
    assert (lost.data["path"], lost.data["line"], misspelt.data["nearest"]) == ("nowhere", 3, "stats.revenue")
    mend(tmp_path / "p", misspelt)
    assert [one.data["path"] for one in unbound(tmp_path / "p")] == ["nowhere"]


def test_the_items_of_a_pipelines_stages_are_not_taken_for_stages(tmp_path):
    create_project(tmp_path, empty=True)
    add_app(tmp_path, "deals", "layout")
    root = {"type": "pipeline", "rows": "data.stages", "stage": "{{ row.name }}", "items": "{{ row.items }}"}
    (tmp_path / "apps/deals/layout.json").write_text(json.dumps({"root": root | {"title": "{{ row.deal }}"}}))
    data = {"stages": [{"name": "Won", "items": [{"deal": "Acme"}]}]}
    (tmp_path / "apps/deals/fixtures/default.json").write_text(json.dumps(data))
    assert unbound(tmp_path) == ()
