"""The official example servers work offline after `pull`. tests/gui/test_server.py has them live."""

from designer.cli.main import app
from designer.project.app_files import fixture_files
from designer.project.fixtures import load_fixture
from designer.project.load import load_project
from tests.support.command import run
from tests.support.servers import EXAMPLES, example_server, shown_of


def test_each_pulled_app_shows_its_result_with_no_server(qapp, tmp_path, capfd):
    folder = tmp_path / "pulled"
    for name in EXAMPLES:
        # In this process, which has the SDK and the engine already. tests/live runs the installed command.
        assert app(["pull", str(folder), "--", *example_server(name)], standalone_mode=False) == 0
        assert capfd.readouterr().err == ""
        # Two of the servers give their tools one name, and a pull replaces what it finds under that name.
        [file] = [file for file in folder.glob("*.html") if file.stem not in EXAMPLES]
        (folder / "fixtures" / file.stem).rename(folder / "fixtures" / name)
        for suffix in (".html", ".meta.json"):
            (folder / f"{file.stem}{suffix}").rename(folder / f"{name}{suffix}")
    run("shot", folder, "--out", tmp_path, "--state", "data", "--width", 600, "--scheme", "light")

    project = load_project(folder)
    for name in EXAMPLES:
        fixture = load_fixture(*fixture_files(project, project.app(name)))
        # The heatmap draws what it asks for on load.
        assert bool(fixture.replies) == (name == "cohort-heatmap")
        text = (tmp_path / f"{name}.default.data.600.light.txt").read_text(encoding="utf-8")
        expected = shown_of(name, fixture.replies[0].result if fixture.replies else fixture.result)
        assert expected
        assert [value for value in expected if value not in text] == []
