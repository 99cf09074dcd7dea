import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.infer.field_edits import rename_field
from designer.project.app_edits import duplicate_app, rename_app, set_settings
from designer.project.customise import block_names, customise
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.styling.template_copy import copy_styles


def edit(root, name, change, *more):
    project = load_project(root)
    write_files(change(project, project.app(name), *more), root)
    return load_project(root)


def test_links_and_waivers_follow_a_renamed_app(project_dir):
    edit(project_dir, "dashboard", set_settings, {("options", "actions"): [{"label": "All", "app": "grid"}]})
    with (project_dir / "designer.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[waivers]]\nrule = "size"\napp = "grid"\nreason = "Agreed"\n')
    write_files({project_dir / "baselines/grid/a.png": b"picture"}, project_dir)
    project = edit(project_dir, "grid", rename_app, "customers")
    assert (project_dir / "baselines/customers/a.png").read_bytes() == b"picture"
    assert not (project_dir / "apps" / "grid").exists()
    assert project.app("customers").tool == "list-records"
    options = project.app("dashboard").options
    assert options["drilldown_app"] == options["actions"][0]["app"] == "customers"
    assert project.settings["waivers"][0]["app"] == "customers"


def test_a_copy_has_every_file_and_a_free_name(project_dir):
    (project_dir / "apps" / "grid" / "logo.bin").write_bytes(b"\xff\r\n")
    assert edit(project_dir, "grid", duplicate_app, "copy").app("copy").tool == "show-copy"
    assert (project_dir / "apps" / "copy" / "logo.bin").read_bytes() == b"\xff\r\n"
    with pytest.raises(DesignerError, match="already"):
        edit(project_dir, "grid", duplicate_app, "COPY")


def test_customised_markup_builds_the_same_page(starter_dir):
    def page(name):
        project = load_project(starter_dir)
        lines = build_app(project, project.app(name)).html.splitlines()
        # An app whose own markup has a script is given more of its options.
        return "".join(line for line in lines if 'id="app-config"' not in line).split()

    for app in map(load_project(starter_dir).app, ("chat", "detail", "grid")):
        (markup := app.path / "app.html.j2").write_text("<p>Small print</p>\n", encoding="utf-8")
        before = page(app.name)
        for block in (*block_names(app)[1:3], None):
            edit(starter_dir, app.name, customise, block)
            assert "".join(page(app.name)) == "".join(before), (app.name, block)
        assert "<!doctype" in markup.read_text(encoding="utf-8")


def test_a_copied_style_sheet_stands_in_for_the_templates(starter_dir):
    def rules(app):
        sheet = build_app(project, app).html.split("<style>")[2].split("</style>")[0]
        return sheet.replace(" ", "").replace("0.", ".")

    project = load_project(starter_dir)
    for app in project.apps:
        before = rules(app)
        write_files(copy_styles(app), starter_dir)
        assert rules(app) == before, app.name
    grid = project.app("grid")
    (grid.path / "template.css").write_text("main { margin: 7px }", encoding="utf-8")
    assert rules(grid) == "main{margin:7px}"
    assert not copy_styles(grid)


def test_renaming_a_label_keeps_the_other_columns(project_dir):
    shown = [{"path": "name", "label": "Name"}, {"path": "plan", "label": "Plan"}]
    project = edit(project_dir, "grid", rename_field, "plan", "Tier", shown, [{"name": "A", "plan": "B"}])
    assert project.app("grid").mapping["fields"] == [shown[0], {"path": "plan", "label": "Tier"}]
