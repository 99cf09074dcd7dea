from openpyxl import Workbook

from designer.project.load import load_project
from tests.support.window import drop


def test_a_light_brand_is_shown_light_with_a_dropped_workbook(launch, project_dir, tmp_path):
    driver = launch(project_dir)
    page = driver.window.show_page("Theme")
    page.commands.derive_typed("#ffc629")
    page.default_scheme.activated.emit(page.default_scheme.findData("light"))
    driver.until(lambda: driver.in_pane("return app.document.documentElement.dataset.theme") == "light")
    assert load_project(project_dir).scheme == "light"

    book = Workbook()
    for row in (["Region", "Sales"], ["North", 100], ["South", 200]):
        book.active.append(row)
    book.save(tmp_path / "sales.xlsx")
    drop(driver, tmp_path / "sales.xlsx")
    driver.until(lambda: any(project_dir.glob("apps/*/fixtures/sales.json")))
    assert '"Sales": 200' in next(project_dir.glob("apps/*/fixtures/sales.json")).read_text()
