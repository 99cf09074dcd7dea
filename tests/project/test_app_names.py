from dataclasses import replace

import pytest

from designer.base.errors import DesignerError
from designer.base.limits import MAX_APPS
from designer.export.handoff import handoff_files
from designer.project.load import load_project
from designer.project.model import App
from designer.project.scaffold import add_app, create_project


def test_the_app_that_would_cross_the_limit_is_refused(tmp_path):
    create_project(tmp_path, empty=True)
    for number in range(MAX_APPS):
        (tmp_path / "apps" / f"a{number}").mkdir(parents=True)
    with pytest.raises(DesignerError, match="1,000 apps, which is the limit"):
        add_app(tmp_path, "more")


@pytest.mark.parametrize(
    ("names", "cause"), [(["A", "a"], "would be one file"), (["con"], "Windows"), (["a:b"], "Windows")]
)
def test_names_that_other_systems_cannot_hold_are_not_exported(tmp_path, names, cause):
    create_project(tmp_path, empty=True)
    apps = tuple(App(name, name, tmp_path / "apps" / name) for name in names)
    with pytest.raises(DesignerError, match=cause):
        handoff_files(replace(load_project(tmp_path), apps=apps))
