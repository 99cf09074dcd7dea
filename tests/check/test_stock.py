import pytest

from designer.builder.build import build_app
from designer.check.analysis.stock_layout import has_stock_layout
from designer.project.load import load_project


@pytest.mark.parametrize(
    ("file", "text", "is_stock"),
    [
        ("style.css", "/* Nothing yet { width: 9px } */", True),
        (
            "style.css",
            "h1 { color: #FA0; font: 600 1.5rem/1.2 'Inter', sans-serif; letter-spacing: 0 }",
            True,
        ),
        ("style.css", "[data-theme=dark] .card { --pad: 20px; padding: 4px var(--gap-lg) !important }", True),
        ("style.css", "h1 { width: 433px }", False),
        ("style.css", "h1 { --a: '/*'; width: 433px; --b: '*/' }", False),
        ("style.css", "/* a */ h1 { /* b */ color: red /* c */ }", True),
        ("style.css", "h1 { font-size: 5vw }", False),
        ("style.css", "h1 { padding: 10% }", False),
        ("style.css", "h1 { margin-right: -40px }", False),
        ("style.css", "h1 { --pad: round(17px, 5px) }", False),
        ("style.css", "h1 { color: red; b { float: left } }", False),
        ("style.css", "@media (431px <= width <= 437px) { h1 { font-size: 90px } }", False),
        ("app.js", "document.title = 'Mine'", False),
        ("app.html.j2", "<p>Mine</p>", False),
    ],
)
def test_only_what_a_token_could_change_keeps_the_shortened_sweep(project_dir, file, text, is_stock):
    (project_dir / "apps/grid" / file).write_text(text)
    project = load_project(project_dir)
    assert has_stock_layout(build_app(project, project.app("grid"))) == is_stock
