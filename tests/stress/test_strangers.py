"""A project from a stranger, and input past the limits. Everything tried here lies in the test's own folder."""

import json
import os
import subprocess
import sys

import pytest

from designer.base.errors import DesignerError
from designer.base.limits import MAX_APPS, MAX_FILE_BYTES, MAX_JSON_DEPTH
from designer.builder.build import build_app
from designer.export.handoff import handoff_files
from designer.project.load import load_project
from designer.project.scaffold import create_project
from tests.support import needs
from tests.support.apps import replace_in, small_project
from tests.support.command import environment, run
from tests.support.needs import ROOT

SECRET = "kept-outside-the-project"
# Builds each folder that it is given under a cap on memory and processor time, and prints why it could not.
CAPPED = """
import resource, sys
from pathlib import Path
from designer.base.errors import DesignerError
from designer.export.handoff import handoff_files
from designer.project.load import load_project
resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for folder in sys.argv[1:]:
    try:
        handoff_files(load_project(Path(folder)))
        print("accepted")
    except DesignerError as error:
        print(error.problem.cause)
"""
GREEDY_MARKUP = [
    "{{ 'x' * 10000000000 }}",
    "{{ 9 ** (9 ** 9) }}",
    "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
    "{% for a in range(99999) %}{% for b in range(99999) %}some text{% endfor %}{% endfor %}",
    "{{ 'x' | center(10000000000) }}",
    "{% set n = namespace(s='x') %}{% for a in range(60) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
]


@pytest.mark.parametrize(
    "markup",
    [
        "{{ ''.__class__.__mro__[1].__subclasses__() }}",
        "{{ cycler.__init__.__globals__.os.mkdir(MARK) }}",
        "{{ (lipsum | attr('__globals__')).os.mkdir(MARK) }}",
        "{{ '{0.__init__.__globals__}'.format(cycler) }}",
        "{% include SECRET %}",
        "{% include '../../../../../../../../..' ~ SECRET %}",
    ],
)
def test_markup_runs_no_python_and_reads_nothing_outside(project_dir, tmp_path, markup):
    (tmp_path / "secret.txt").write_text(SECRET)
    for name, path in (("MARK", tmp_path / "ran"), ("SECRET", tmp_path / "secret.txt")):
        markup = markup.replace(name, repr(path.as_posix()))
    (project_dir / "apps/grid/app.html.j2").write_text(markup)
    project = load_project(project_dir)
    with pytest.raises(DesignerError) as refusal:
        build_app(project, project.app("grid"))
    assert SECRET not in str(refusal.value)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name",
    [
        *(f"apps/grid/{file}" for file in ("style.css", "app.js", "app.html.j2", "app.toml", "schema.json")),
        *("apps/grid/fixtures/more.json", "theme/more.tokens.json", "designer.toml"),
    ],
)
def test_no_file_is_read_through_a_link_that_leads_outside(project_dir, tmp_path, name):
    (tmp_path / "secret").write_text(SECRET)
    (project_dir / name).unlink(missing_ok=True)
    (project_dir / name).symlink_to(tmp_path / "secret")
    with pytest.raises(DesignerError, match="leads outside"):
        handoff_files(load_project(project_dir))


def test_neither_an_import_nor_a_template_name_leads_outside(project_dir, tmp_path):
    (tmp_path / "secret.css").write_text(f".{SECRET} {{ top: 0 }}")
    (project_dir / "apps/grid/style.css").write_text('@import "../../../secret.css";')
    replace_in(project_dir / "apps/dashboard/app.toml", '"dashboard"', '"../../themes"')
    project = load_project(project_dir)
    for app, cause in zip(project.apps, ("no template named", "leads outside"), strict=True):
        with pytest.raises(DesignerError, match=cause):
            build_app(project, app)


def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time(tmp_path):
    if sys.platform != "linux":
        needs.missing("the caps need Linux")
    cases = [("apps/grid/app.html.j2", markup) for markup in GREEDY_MARKUP]
    cases += [
        ("apps/grid/fixtures/deep.json", "[" * (MAX_JSON_DEPTH + 2) + "]" * (MAX_JSON_DEPTH + 2)),
        ("apps/grid/fixtures/deeper.json", "[" * 5_000_000),
        ("apps/grid/fixtures/huge.json", None),
        ("designer.toml", "a = " + "[" * 100_000),
        ("apps/grid/app.toml", ""),
    ]
    folders = [small_project(tmp_path / str(number), ["grid"]) for number in range(len(cases))]
    for folder, (name, text) in zip(folders, cases, strict=True):
        with (folder / name).open("w") as file:
            file.truncate(MAX_FILE_BYTES * 100) if text is None else file.write(text)
    for number in range(MAX_APPS):
        (folders[-1] / "apps" / str(number)).mkdir()
    done = subprocess.run([sys.executable, "-c", CAPPED, *folders], capture_output=True, text=True, cwd=ROOT)
    causes = done.stdout.splitlines()
    assert len(causes) == len(cases), done.stderr
    assert [cause for cause in causes if "limit" not in cause] == []


def test_the_entry_for_a_host_runs_no_module_of_the_folder_that_it_starts_in(project_dir):
    (project_dir / "typer.py").write_text("open('ran', 'w')")
    [entry] = json.loads(run("serve", project_dir, "--print-config").stdout)["mcpServers"].values()
    command = [entry["command"], *entry["args"], "--help"]
    done = subprocess.run(command, cwd=project_dir, env=environment(), capture_output=True)
    assert (done.returncode, (project_dir / "ran").exists()) == (0, False)


def test_a_name_that_is_not_text_is_refused(project_dir, tmp_path):
    if sys.platform != "linux":
        needs.missing("only Linux allows such a name")
    name = os.fsdecode(b"caf\xe9")
    (project_dir / "apps/grid").rename(project_dir / "apps" / name)
    (tmp_path / f"{name}.html").write_text("<p>")
    for use, path in (load_project, project_dir), (load_project, tmp_path), (create_project, tmp_path / name):
        with pytest.raises(DesignerError, match="not UTF-8 text; rename"):
            use(path)


def test_thousands_of_fixtures_are_judged_within_a_cap_on_processor_time(project_dir):
    if sys.platform != "linux":
        needs.missing("the cap needs Linux")
    for number in range(3000):
        (project_dir / f"apps/grid/fixtures/{number}.json").write_text("{}")
    capped = (
        "import resource as r; r.setrlimit(r.RLIMIT_CPU, (20, 20)); import designer.cli.main as m; m.main()"
    )
    command = [sys.executable, "-c", capped, "check", project_dir, "--rule=schema"]
    assert subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout.startswith("No findings")
