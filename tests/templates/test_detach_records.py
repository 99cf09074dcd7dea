"""A detached grid, explorer, detail or form shows the text and makes the requests that its template did."""

import pytest

from designer import api
from tests.support import needs
from tests.templates.hosting import DEFAULT_CSP, Hosted, payload, sample, samples
from tests.templates.test_detach import assert_same, project  # noqa: F401

PRESSED = {
    "grid": ["td.lead button"],
    "explorer": ["th:last-child .sort", ".turn:last-child", "td.lead button", ".drawer > .button"],
    "detail": ["button.primary", "dd .quiet", ".editor .input"],
    "form": [".form .primary"],
}


@pytest.mark.parametrize("template", PRESSED)
def test_the_starter(template, assert_same):  # noqa: F811
    fixtures = samples(template)
    first = fixtures.pop("default")
    # A detached detail keeps the facts of one kind of record.
    assert_same(
        template, [first, *(fixtures.values() if template != "detail" else ()), {}], PRESSED[template]
    )


@pytest.mark.parametrize(
    ("name", "template"),
    [("github-issues", "grid"), ("graphql-braintree-transactions", "explorer"), ("stripe-invoice", "detail")],
)
def test_an_app_made_from_a_real_response(name, template, project, assert_same):  # noqa: F811
    api.add_app(project, "real", template=template, data=needs.reference_data("payloads") / f"{name}.json")
    assert assert_same("real", [payload(name)], PRESSED[template])


@pytest.mark.parametrize("detached", [False, True])
def test_the_starters_detail_keeps_its_forms_rules(detached, project, shared_host):  # noqa: F811
    if detached:
        api.detach(project, "detail")
    app = Hosted(shared_host, api.build(project, "detail"), "mcp", {}, DEFAULT_CSP).send(sample("detail"))
    for label, typed, problem in [("Seats", "0", "Enter 1 or more."), ("Email", "", "Email is required.")]:
        app.button(f"Change {label}").press("Enter")
        app(".editor input").fill(typed)
        app(".editor input").press("Enter")
        assert app(".problem").text_content() == problem
        app(".editor input").press("Escape")
