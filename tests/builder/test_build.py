import json
import re
from dataclasses import replace

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.builder.built import SIZE_BUDGET
from designer.builder.changes import style_edits
from designer.project.load import load_project
from tests.support.apps import replace_in, set_colour


@pytest.fixture
def build(project_dir):
    def run(**files):
        for name, text in files.items():
            (project_dir / "apps/grid" / name.replace("_", ".")).write_text(text, encoding="utf-8")
        project = load_project(project_dir)
        return build_app(project, project.app("grid"))

    return run


def config_of(built):
    return json.loads(re.search(r'id="app-config">(.*?)</script>', built.html)[1])


def test_an_app_is_one_small_file_with_no_fixture_in_it(project_dir):
    project = load_project(project_dir)
    for app in project.apps:
        built = build_app(project, app)
        assert built.size < SIZE_BUDGET
        assert not re.search(r"<link|<script src|@import|Larkspur", built.html)


def test_a_title_stays_text(build):
    title = '</script><!-- $& {{ x }} "q" \\ é'
    built = build(app_toml=f'template = "grid"\ntitle = {json.dumps(title)}')
    assert config_of(built)["title"] == title
    assert built.html.count("</script") == 2
    assert "&lt;/script&gt;&lt;!-- $&amp; {{ x }}" in built.html


def test_a_schema_loses_its_notes_but_not_a_field_called_title(build):
    schema = {"title": "Note", "properties": {"title": {"type": "string", "description": "Note"}}}
    assert config_of(build(schema_json=json.dumps(schema)))["schema"] == {
        "properties": {"title": {"type": "string"}}
    }


def test_an_action_that_opens_another_app_knows_its_tool(build, project_dir):
    replace_in(project_dir / "apps/dashboard/app.toml", '"show-dashboard"', '"get-overview"')
    built = build(app_toml='template = "grid"\n[[options.actions]]\nlabel = "Overview"\napp = "dashboard"')
    assert config_of(built)["tools"]["dashboard"] == "get-overview"


def test_a_users_markup_overrides_blocks_or_adds_a_footer(build):
    assert "<b>Mine</b>" in (html := build(app_html_j2="{% block empty %}<b>Mine</b>{% endblock %}").html)
    assert "Nothing to list yet</h2>" not in html
    assert "<i>Records</i>" in (html := build(app_html_j2="<i>{{ app.title }}</i>").html)
    assert "Nothing to list yet</h2>" in html


@pytest.mark.parametrize("footer", ["", "{% block footer %}<u>Foot</u>{% endblock %}"])
def test_markup_beside_blocks_lands_in_the_footer(build, footer):
    markup = "{% set word = 'Mine' %}{% block empty %}{{ word }}{% endblock %}\n<i>{{ word }}</i>" + footer
    html = build(app_html_j2=markup).html
    assert re.search(rf"{'<u>Foot</u>' * bool(footer)}<i>Mine</i>\s*<i class=.progress", html)


def test_an_import_counts_only_outside_a_comment(build):
    html = build(
        more_css=".more { top: 0 }", style_css='/*\n@import "gone.css";\n*/\n  @import "more.css";'
    ).html
    assert "<style>.more{top:0}</style>" in html


def test_a_copy_of_the_style_sheet_keeps_each_rule_that_can_match(build):
    css = '._own { top: 0 } .größe { top: 1px } .absent { content: "}" } h1[title="a;b"] { content: "{" }'
    html = build(template_css=css, app_html_j2='<p class="_own größe">').html
    assert '<style>._own{top:0}.größe{top:1px}h1[title="a;b"]{content:"{"}</style>' in html


def test_typing_a_text_option_keeps_no_further_script(build, tmp_path, monkeypatch):
    build(app_toml='template = "grid"\n[options]\nempty_title = "N"')
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path / "cache"))
    build(app_toml='template = "grid"\n[options]\nempty_title = "No"')
    assert not list(tmp_path.glob("cache/scripts/*"))


def test_modern_css_is_no_mistake(build):
    css = '@layer a, b;\n.a { --x: {a:b}; &:hover { color: oklch(50% .1 20) } a:focus { b: url(x:y) }\n content: "</style>" }'
    assert build(style_css=css).html.count("</style") == 3


@pytest.mark.parametrize(
    ("files", "told"),
    [
        (
            {"app_toml": '# template = "x"\ntemplate = "gird"'},
            "app.toml:2: there is no template named 'gird'",
        ),
        (
            {"app_toml": 'template = "grid"\n[options]\ndensity = "airy"'},
            "app.toml:3: the option density must be one of",
        ),
        ({"app_toml": 'template = "grid"\n[options]\npage_size = "9"'}, "must be a number"),
        (
            {"app_toml": 'template = "grid"\n[[options.actions]]\ntool = "x"'},
            "app.toml:2: each action needs a label",
        ),
        (
            {"app_toml": 'template = "grid"\n[[mapping.fields]]\nlabel = "x"'},
            "app.toml:2: each mapped field needs a path",
        ),
        (
            {"app_toml": 'template = "grid"\n[mapping]\nrecords = 3'},
            "app.toml:3: mapping.records must be a path",
        ),
        (
            {"style_css": "a {\n color: red\n margin: 0;\n}"},
            "style.css:2: this is not valid CSS: a ; is missing",
        ),
        ({"style_css": "a { color red }"}, "style.css:1"),
        ({"style_css": "a {}\n}\nb {}"}, "style.css:2"),
        ({"style_css": "a {}\n/* never closed"}, "style.css:2"),
        ({"style_css": '@import "../../../outside.css";'}, "leads outside"),
        ({"style_css": '@import "a\0.css";'}, "the file is missing"),
        ({"style_css": "a{" * 3000 + "}" * 3000}, "style.css: the rules are nested too deeply"),
        ({"app_html_j2": '{{ "\\ud800" }}'}, "app.html.j2: "),
        ({"app_html_j2": "\n{% if %}"}, "app.html.j2:2: Expected an expression"),
        ({"app_html_j2": "{{ app.__class__.__mro__ }}"}, "unsafe"),
        ({"app_html_j2": '{% include "../pyproject.toml" %}'}, "there is no template file"),
    ],
)
def test_a_mistake_is_named_with_file_and_line(build, files, told):
    with pytest.raises(DesignerError) as raised:
        build(**files)
    assert told in str(raised.value)


def test_only_a_change_of_style_can_be_patched(build, project_dir):
    first = build()
    set_colour(project_dir, "accent", "#22cc88")
    second = build()
    [(before, after)] = style_edits(first, second)
    assert "--accent:#ff6d5a" in before
    assert "--accent-subtle:rgb(34 204 136/0.15)" in after
    assert style_edits(first, replace(second, foreign_script="getComputedStyle(document.body)")) is None
    assert style_edits(second, build(app_js="const sheet = '<style>a{}</style>'")) is None


def test_an_app_holds_only_the_parts_that_it_uses(build):
    parts = ["showModal", "onRender", "--chart-6:", ".input{", "setInterval"]
    bare = build()
    assert [part for part in parts if part in bare.html] == []
    styled = build(style_css="h1 { color: var(--chart-6) }")
    assert "--chart-6:" in style_edits(bare, styled)[0][1]
    full = build(
        app_toml='template = "grid"\n[options]\nrefresh_seconds = 9',
        app_js="App.onRender(() => {})",
        app_html_j2='<input class="input">',
    )
    assert [part for part in parts if part not in full.html] == []


def test_a_huge_schema_loses_depth_but_never_gets_stricter(build):
    deep = {"type": "object", "properties": {f"key{n}": {"type": "string"} for n in range(500)}}
    schema = {"required": ["rows"], "properties": {"rows": deep}}
    kept = config_of(build(schema_json=json.dumps(schema)))["schema"]
    assert kept == {"required": ["rows"], "properties": {"rows": {"type": "object", "properties": {}}}}


def test_an_app_just_over_the_limit_gives_up_depth_of_schema(build):
    padding = "x" * (SIZE_BUDGET - build().size)
    built = build(style_css=f".{padding} {{ top: 0 }}")
    assert built.size < SIZE_BUDGET
    assert config_of(built)["schema"]["type"] == ["object", "array"]
