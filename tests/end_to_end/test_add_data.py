from designer.builder.build import build_app
from designer.builder.built import SIZE_BUDGET
from designer.infer import new_app_files, read_sample
from designer.project.load import load_project
from designer.project.scaffold import write_app
from tests.support.command import run
from tests.support.needs import reference_data

SHOWN = {
    "stripe-invoice": ["$10.00", "Feb 13, 2009", "Draft"],
    "gcal-events": ["Meeting with Integration", "June 2, 2025"],
    "vega-unemployment": ["Manufacturing", "2008"],
    "graphql-braintree-transactions": ["$100.00", "Settled"],
    "hubspot-contacts": ["a@example.com", "Oct 26, 2023"],
    "github-issues": ["Test issue 13", "Open"],
    "export": ["€1,234.50", "007", "Dec 31, 2026"],
}


def test_real_data_is_shown_as_people_read_it(project_dir, tmp_path):
    (table := tmp_path / "export.csv").write_text(
        "Company;Code;Amount;Due\nLarkspur;007;1.234,50 €;31.12.2026\nJuniper;120;80 €;05.01.2026\n",
        encoding="utf-8-sig",
    )
    assert "grid template" in run("add", project_dir, "export", "--data", table).stdout
    assert "stress-arabic.json" in run("stress", project_dir, "--app", "export", "--seed", 3).stdout
    project = load_project(project_dir)
    for file in reference_data("payloads").glob("*.json"):
        write_app(project_dir, file.stem, new_app_files(project, file.stem, read_sample(file)))
    project = load_project(project_dir)
    assert all(build_app(project, app).size < SIZE_BUDGET for app in project.apps)

    cell = ("--fixture", "default", "--state", "data", "--width", 800, "--scheme", "dark")
    run("shot", project_dir, "--out", tmp_path / "shots", *cell, *(f"--app={name}" for name in SHOWN))
    for name, texts in SHOWN.items():
        shown = (tmp_path / "shots" / f"{name}.default.data.800.dark.txt").read_text(encoding="utf-8")
        assert [text for text in texts if text not in shown] == [], shown
