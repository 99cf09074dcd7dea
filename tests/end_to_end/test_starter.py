"""The starter is clean."""

import pytest

from tests.support.apps import replace_in
from tests.support.command import check, run


def test_the_starter_has_no_finding(starter_dir):
    """The sweep covers every width all the same. `scripts/bench checks` runs all four."""
    replace_in(starter_dir / "designer.toml", "280, 400, 600, 800", "280, 800")
    report = check(starter_dir, status=0)
    assert (report["findings"], report["cells"]) == ([], 272)


@pytest.mark.parametrize("theme", ["high-contrast", "host"])
def test_nor_has_it_in_another_theme(tmp_path, theme):
    run("new", tmp_path / "starter", "--theme", theme)
    rules = [f"--rule={rule}" for rule in ("palette", "contrast", "non-text-contrast", "off-palette", "size")]
    cells = ["--state=data", "--fixture=default", "--width=600"]
    assert check(tmp_path / "starter", *rules, *cells, status=0)["findings"] == []


@pytest.mark.parametrize("directory", ["claude", "chatgpt"])
def test_every_recipe_meets_the_guidelines(tmp_path, directory):
    run("new", tmp_path / "recipes", "--recipes", "--theme", "host")
    report = check(tmp_path / "recipes", "--ready", directory, "--rule=guideline", "--depth=0", status=0)
    # Only the owner of the server can name its domain.
    assert {found["data"]["guideline"] for found in report["findings"]} <= {"domain"}
