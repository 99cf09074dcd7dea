"""A template's app, from pasted data to an export and back."""

import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from designer.gui.panels.app_tab.field_list import FieldList
from designer.gui.panels.new_app.dialog import NewAppDialog
from designer.theme.colour import parse_colour
from tests.support.apps import replace_in, small_project, snapshot
from tests.support.inspecting import pick, rewrite, style_of
from tests.support.window import answer_dialog

LEFT = Qt.MouseButton.LeftButton
ORDERS = [
    ("Larkspur Labs", "paid", 482000),
    ("Tidewell Freight", "overdue", 129950),
    ("Orchard & Vale", "pending", 86400),
    ("Quillen Health", "paid", 1520000),
    ("Northgate Studio", "paid", 45900),
]
PAYLOAD = {
    "has_more": False,
    "results": [
        {
            "id": f"in_{n}",
            "customer_name": name,
            "status": status,
            "amount_cents": cents,
            "due_date": f"2026-11-1{n}",
        }
        for n, (name, status, cents) in enumerate(ORDERS)
    ],
}
PROMPT = "Ask for the open invoices."


def headers(driver):
    return driver.in_pane(
        "return [...app.document.querySelectorAll('thead [data-field]')].map((th) => th.dataset.field)", "600"
    )


def button(parent, text):
    return next(
        (one for one in parent.findChildren(QPushButton) if one.text() == text and one.isVisible()), None
    )


def test_from_a_payload_to_an_export_and_back(launch, tmp_path):
    project, out = small_project(tmp_path.resolve() / "Billing", []), tmp_path / "handoff"
    replace_in(project / "designer.toml", "280, 400, 600, 800", "280, 600")
    before, driver = snapshot(project), launch(project)
    window, workspace = driver.window, driver.workspace

    window.all_actions.add_app.trigger()
    dialog = window.findChild(NewAppDialog)
    dialog.data.setPlainText(json.dumps(PAYLOAD, indent=1))
    dialog.name.setText("invoices")
    driver.until(lambda: dialog.found.text())
    button(dialog, "Add").click()
    driver.until_text("$4,820.00")

    accent = window.show_page("Theme").colours.rows["accent"].open_picker()
    accent.choose(parse_colour("#4da3ff"))
    accent.close()

    app_tab = window.show_page("App")
    driver.until(lambda: (fields := app_tab.findChild(FieldList)) and fields.rows.count() == 5)
    rows, columns = app_tab.findChild(FieldList).rows, headers(driver)
    source, target = (rows.visualItemRect(rows.item(at)).center() for at in (3, 1))
    QTest.mousePress(rows.viewport(), LEFT, pos=source)
    QTest.mouseMove(rows.viewport(), target)
    QTest.mouseRelease(rows.viewport(), LEFT, pos=target)
    reordered = [columns[at] for at in (0, 3, 1, 2, 4)]
    driver.until(lambda: headers(driver) == reordered)

    driver.view(state="empty")
    rewrite(driver, "[data-option=empty_prompt]", "600", PROMPT)
    driver.until_text(PROMPT)

    driver.view(state="data")
    element = pick(driver, ".badge[data-tone=danger]", "600")
    element.set_scope("app")
    element.rows["border-radius"].control.setValue(4)
    driver.until(lambda: style_of(driver, ".badge", "borderRadius") == {"4px"})
    element.set_scope("token")
    element.rows["color"].control.done.emit(parse_colour("#c0392b"))
    window.status.pages["Findings"].click()
    driver.until(lambda: element.card.apply.isVisible() and button(window.findings, "Fix"))
    button(window.findings, "Fix").click()
    driver.until(lambda: not workspace.findings)
    mended = workspace.content.theme.colours("dark")["danger-text"].hex

    answer_dialog(driver, "Export", out)
    window.all_actions.export.trigger()
    driver.until(lambda: "Exported 1 app" in window.board_area.notice_text.text())
    assert workspace.checks.report.findings == ()
    html = (out / "app-ui/invoices.html").read_text(encoding="utf-8")
    for change in (
        "--accent:#4da3ff",
        PROMPT,
        ".badge{border-radius:var(--radius-sm)}",
        f"--danger-text:{mended}",
    ):
        assert change in html
    assert "#c0392b" not in html
    places = [html.index(f'"path":{json.dumps(path)}') for path in reordered]
    assert sorted(places) == places

    assert len(workspace.edits.history.done) == 7
    for _ in range(7):
        workspace.edits.undo()
    assert snapshot(project) == before
