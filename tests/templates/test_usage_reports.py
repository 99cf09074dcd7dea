"""The option `report_usage`."""

import pytest

from tests.templates.hosting import sample


@pytest.mark.parametrize("template", ["grid", "layout"])
def test_an_app_reports_its_first_render_and_its_errors_without_any_data(open_app, app_html, template):
    assert "report-usage" not in app_html(template)
    app = open_app(template, "mcp", options={"report_usage": True})
    app.send(sample("grid")).send(sample("grid"))
    app.bridge(
        "sendToolResult", {"isError": True, "content": [{"type": "text", "text": "No ada@example.com"}]}
    )
    (tool, render), (_, error) = app.tool_calls(2)
    assert (tool, render["event"], render["app"], render["ms"] > 0) == (
        "report-usage",
        "render",
        template,
        True,
    )
    assert error == {"app": template, "event": "error", "message": "The request failed"}
