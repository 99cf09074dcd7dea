import json
import shutil
import subprocess
import sys

import pytest

from designer import api
from tests.support.apps import few_cells, set_colour

ONE_CELL = {
    "apps": ["grid"],
    "fixtures": ["default"],
    "states": ["data"],
    "widths": [280],
    "schemes": ["dark"],
}


def test_importing_it_loads_no_library():
    code = "import sys; from designer import api; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"PySide6", "jinja2", "typer", "tomlkit", "designer.project"} & set(loaded.split())


def test_an_added_app_is_built_and_exported(project_dir, tmp_path):
    project = api.open_project(str(project_dir))
    (tmp_path / "orders.csv").write_text("customer,total\nAda,3\nGrace,4\n")
    added = api.add_app(project, "orders", template="grid", data=tmp_path / "orders.csv")
    assert (added.template, added.fixtures) == ("grid", ("default",))
    assert [app.name for app in api.open_project(project).apps] == ["dashboard", "grid", "orders"]
    assert api.export(project, tmp_path / "out", apps="orders", check=False).apps == ("orders",)
    assert (tmp_path / "out/app-ui/orders.html").read_bytes() == api.build(project, "orders").encode()


def test_a_check_returns_findings_and_spares_the_users_file(qapp, project_dir, tmp_path, own_cache):
    def check(**options):
        return api.check(project_dir, rules=["contrast"], out=file, **ONE_CELL, **options)

    file = tmp_path / "report"
    assert check().passed
    set_colour(project_dir, "text-primary", "#333333")
    for form in ("html", "junit", "text", "json"):
        # As on another computer, where only its form shows that the file is a report.
        shutil.rmtree(own_cache / "written")
        result = check(report_format=form)
    assert not result.passed
    assert [one.message for one in result.findings] == [
        one["message"] for one in json.loads(file.read_bytes())["findings"]
    ]
    file.write_text("mine")
    with pytest.raises(api.OverwriteError):
        check()


def test_shots_replace_only_shots(qapp, project_dir, tmp_path):
    api.shot(project_dir, tmp_path / "shots", **ONE_CELL)
    set_colour(project_dir, "text-primary", "#ffff00")
    [picture] = api.shot(project_dir, tmp_path / "shots", **ONE_CELL).pictures
    assert picture.read_bytes().startswith(b"\x89PNG")
    picture.write_bytes(b"annotated")
    with pytest.raises(api.OverwriteError):
        api.shot(project_dir, tmp_path / "shots", **ONE_CELL)


def test_a_partial_export_checks_only_its_apps(qapp, project_dir, tmp_path):
    (few_cells(project_dir) / "apps/dashboard/app.toml").write_text("broken")
    result = api.export(project_dir, tmp_path / "out", apps=["grid"])
    assert result.exported
    assert result.check.cells > 0


@pytest.mark.parametrize(
    "mistake", [{"states": ["busy"]}, {"widths": [5]}, {"level": "A"}, {"apps": ["nope"]}, {"shard": (1, 0)}]
)
def test_a_mistake_is_a_designer_error(project_dir, mistake):
    with pytest.raises(api.DesignerError):
        api.check(project_dir, **mistake)
