"""A detached app shows the text and makes the requests that its template did."""

import json

import pytest

from designer import api
from designer.builder.built import SIZE_BUDGET
from designer.project.scaffold import create_project
from tests.support import needs
from tests.templates.hosting import DEFAULT_CSP, Hosted, payload, samples

# What to click, in order, where it is there.
PRESSED = {
    "dashboard": ["button.metric"],
    "analytics": [".legend button", ".cursor", ".filters .button"],
    "timeline": ["button.event-title", ".more button"],
    "pipeline": ["button.deal", ".segments button:last-child"],
    "calendar": ["button.event", ".segments button:last-child"],
}


@pytest.fixture
def project(tmp_path):
    create_project(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def assert_same(shared_host, project):
    def seen(html, results, pressed):
        shared_host.page.emulate_media(reduced_motion="reduce")
        app = Hosted(shared_host, html, "mcp", {"timeZone": "America/Los_Angeles"}, DEFAULT_CSP)
        app.resize(800)
        texts = []

        def look():
            app.frame.evaluate(
                "document.querySelectorAll('#announcer, #notice').forEach((one) => one.remove())"
            )
            texts.append(app.text().split())

        for data in [*results, results[0]]:
            app.send(data)
            look()
        for selector in pressed:
            if app(selector).count():
                app(selector).first.press("Enter")
                app.settle()
        requests = app.requests(0)
        app.page.evaluate("document.querySelector('input').focus()")
        look()
        assert app.errors == []
        return texts, requests

    def compare(name, results, pressed):
        before = seen(api.build(project, name), results, pressed)
        api.detach(project, name)
        assert seen(api.build(project, name), results, pressed) == before
        return before[1]

    return compare


@pytest.mark.parametrize("template", PRESSED)
def test_the_starter(template, assert_same):
    fixtures = samples(template)
    requests = assert_same(template, [fixtures.pop("default"), *fixtures.values(), {}], PRESSED[template])
    assert bool(requests) == (template not in ("timeline", "analytics"))


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("stripe-invoice", "dashboard"),
        ("vega-unemployment", "analytics"),
        ("github-issues", "timeline"),
        ("graphql-braintree-transactions", "pipeline"),
        ("gcal-events", "calendar"),
    ],
)
def test_an_app_made_from_a_real_response(name, template, project, assert_same):
    api.add_app(project, "real", template=template, data=needs.reference_data("payloads") / f"{name}.json")
    assert_same("real", [payload(name)], PRESSED[template])


def test_options_and_actions_are_carried(project, assert_same):
    (project / "apps/calendar/app.toml").write_text(
        """template = "calendar"
title = "Rota"
[options]
title = "Week {{ 12 }}"
clock = "24-hour"
page_size = 2
detail_app = ""
actions = [
  {label = "Sync", tool = "sync", args = {all = true}},
  {label = "Site", link = "https://example.com/{title}"},
  {label = "People", app = "grid"},
]
""",
        encoding="utf-8",
    )
    pressed = [
        f"button:text-is('{label}'), button:has(> :text-is('{label}'))" for label in ("Site", "People")
    ]
    requests = assert_same("calendar", [samples("calendar")["default"]], [".more button", *pressed])
    assert "https://example.com/Team%20calendar" in json.dumps(requests)


def test_no_file_is_lost_and_what_is_not_carried_is_named(project):
    folder = project / "apps/dashboard"
    own = {
        "app.html.j2": "{% block header %}<h1>Mine</h1>{% endblock %}",
        "template.css": "body { color: red }",
        "style.css": ".header { color: teal }",
        "app.js": "App.onRender(() => {})",
    }
    for name, text in own.items():
        (folder / name).write_text(text, encoding="utf-8")

    def contents():
        return {path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before, tool = contents(), "show-dashboard"
    notes = " ".join(api.detach(project, "dashboard").notes)
    assert before < contents()
    assert all(word in notes for word in ("blocks (header)", "template.css", "style.css"))
    html = api.build(project, "dashboard")
    assert all(part in html for part in (own["app.js"], "teal", f'"tool":"{tool}"'))
    with pytest.raises(api.DesignerError, match="a layout already"):
        api.detach(project, "dashboard")
    with pytest.raises(api.DesignerError, match="cannot become a layout"):
        api.detach(project, "chat")


def test_an_app_stays_under_the_size_limit_or_is_said_not_to(project):
    for name in ("dashboard", "analytics"):
        notes = api.detach(project, name).notes
        assert bool(notes) == (len(api.build(project, name).encode()) > SIZE_BUDGET) == (name == "analytics")
