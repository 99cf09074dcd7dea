import re
import sys

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.project.scaffold import add_app, app_files, copy_project, create_project
from designer.project.templates import load_template, template_names
from tests.support.apps import replace_in, snapshot


def test_a_new_project_has_one_app_for_each_template(starter_dir):
    project = load_project(starter_dir)
    assert [(app.name, app.template) for app in project.apps] == [(name, name) for name in template_names()]
    assert (project.name, project.widths, project.host) == ("starter", (280, 400, 600, 800), "generic")


def test_the_options_listed_as_comments_are_the_real_defaults(starter_dir):
    for app in load_project(starter_dir).apps:
        file = app.path / "app.toml"
        file.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", file.read_text(encoding="utf-8")), encoding="utf-8")
        defaults = {key: option.default for key, option in load_template(app.template).options.items()}
        assert load_project(starter_dir).app(app.name).options == defaults | app.options


def test_nothing_is_overwritten(project_dir, tmp_path):
    with pytest.raises(DesignerError, match="already"):
        create_project(project_dir)
    with pytest.raises(DesignerError, match="not an empty folder"):
        create_project(tmp_path)
    with pytest.raises(DesignerError, match="already"):
        add_app(project_dir, "GRID")


def test_a_name_that_is_no_safe_folder_is_refused(project_dir):
    for name in ("", "../out", "a/b", "a\\b", "a.b", "con", "x" * 80, "end ", "line\n"):
        with pytest.raises(DesignerError, match="cannot name an app"):
            add_app(project_dir, name)
    assert len(list((project_dir / "apps").iterdir())) == 2


def test_apps_named_in_any_script_each_get_a_tool(project_dir):
    for name in ("订单", "बिक्री", "Cafe\u0301"):
        add_app(project_dir, name)
    assert len({app.tool for app in load_project(project_dir).apps}) == 5


def test_data_that_could_not_be_read_back_is_not_added(project_dir):
    with pytest.raises(DesignerError, match="limit of 32 MB"):
        app_files(project_dir, "big", fixtures={"default": " " * (33 << 20)})


def test_a_copy_of_a_project_has_its_accepted_pictures(project_dir, tmp_path):
    write_files({project_dir / "baselines/grid/a.png": b"picture"}, project_dir)
    copy_project(project_dir, tmp_path / "copy")
    assert snapshot(tmp_path / "copy").keys() == snapshot(project_dir).keys()


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("format = 1", "format = 2", "designer.toml:1: the project is in format 2"),
        ("280,", "-5,", "designer.toml:3: widths must be"),
        ('host = "generic"', "host = 3", "designer.toml:4: host must be text"),
    ],
)
def test_a_faulty_project_file_is_named(project_dir, old, new, told):
    replace_in(project_dir / "designer.toml", old, new)
    with pytest.raises(DesignerError, match=told):
        load_project(project_dir)


def test_unknown_keys_are_no_obstacle(project_dir):
    replace_in(project_dir / "designer.toml", "format = 1", "format = 1\nlater = true")
    replace_in(project_dir / "apps/grid/app.toml", "[options]", "[options]\nlater = 1")
    project = load_project(project_dir)
    assert "later" not in build_app(project, project.app("grid")).html


def test_a_broken_app_costs_only_itself(project_dir):
    (project_dir / "apps/grid/app.toml").write_text("template =")
    project = load_project(project_dir)
    assert [bool(app.problem) for app in project.apps] == [False, True]


@pytest.mark.parametrize("name", ["apps/grid/style.css", "apps/grid/app.js", "theme/extra.tokens.json"])
def test_a_link_out_of_the_project_is_not_followed(project_dir, tmp_path, name):
    (tmp_path / "private").write_text("{}")
    (project_dir / name).symlink_to(tmp_path / "private")
    project = load_project(project_dir)
    with pytest.raises(DesignerError, match="leads outside"):
        build_app(project, project.app("grid"))


@pytest.mark.skipif(sys.platform == "win32", reason="the cap on a file's size needs POSIX")
def test_a_new_that_fails_midway_can_be_run_again(tmp_path):
    import resource

    whole, folder = tmp_path / "whole", tmp_path / "crm"
    create_project(whole)
    largest = max(file.stat().st_size for file in whole.rglob("*") if file.is_file())
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest - 1, usual[1]))
    try:
        with pytest.raises(DesignerError, match=r"crm.*: cannot be written"):
            create_project(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert list(folder.iterdir()) == []
    create_project(folder)
    assert snapshot(folder).keys() == snapshot(whole).keys()
