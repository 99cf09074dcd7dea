import json

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.builder.words import words_of
from designer.languages.edits import language_files, translation_files
from designer.languages.tags import with_language
from designer.project.edits import write_files
from designer.project.load import load_project
from designer.project.scaffold import add_app
from tests.support import command, needs
from tests.support.apps import replace_in
from tests.templates.hosting import DEFAULT_CSP, Hosted, sample
from tests.templates.layouts import button, stack, text

NIGHTS = "{{ stay.n }} {{ 'night' if stay.n == 1 else 'nights' }}"
STAYS = stack(
    text("Your stays", style="title"),
    {"type": "badge", "text": "{{ data.status }}", "tone": "auto"},
    text(NIGHTS, repeat={"in": "data.stays", "as": "stay"}),
    button(
        "Pay {{ data.total | money(currency='EUR') }}", {"tool": "pay", "args": {"s": "{{ data.status }}"}}
    ),
)
DATA = {"status": "open", "total": 12.5, "stays": [{"n": 1}, {"n": 2}, {"n": 5}, {"n": 21}]}


@pytest.fixture
def root(project_dir):
    add_app(project_dir, "stays", "layout")
    (project_dir / "apps/stays/layout.json").write_text(json.dumps(STAYS))
    (project_dir / "apps/stays/fixtures/default.json").write_text(json.dumps(DATA))
    return project_dir


@pytest.fixture
def show(shared_host):
    opened = []

    def show_(project, name, locale, protocol="mcp"):
        html = build_app(project, project.app(name)).html
        opened.append(Hosted(shared_host, html, protocol, {"locale": locale}, DEFAULT_CSP))
        return opened[-1]

    yield show_
    assert [problem for app in opened for problem in app.errors + app.strays] == []


def translated(root, tag, texts):
    project = load_project(root)
    words = {word.text: word for app in project.apps for word in words_of(project, app)}
    write_files(language_files(project, tag, words.values()), root)
    for source, forms in texts.items():
        write_files(translation_files(load_project(root), tag, words[source], forms.split(";")), root)
    return load_project(root)


def test_a_layout_follows_the_locale_with_plurals_labels_and_direction(root, show):
    pay = STAYS["root"]["children"][3]["label"]
    translated(root, "de", {"Your stays": "Ihre Reisen", "open": "Offen", pay: pay[4:] + " zahlen"})
    translated(root, "ar", {})
    forms = "{{ stay.n }} ночь;{{ stay.n }} ночи;{{ stay.n }} ночей"
    app = show(translated(root, "ru", {"{{ stay.n }} night": forms}), "stays", "de-AT")
    expect(app("#loading .sr-only")).to_have_text("Stays wird geladen…")
    app.send(DATA)
    assert app("#content").inner_text().split()[:5] == ["Ihre", "Reisen", "Offen", "1", "night"]
    expect(app(".badge")).to_have_attribute("data-tone", "info")
    app.button("12,50 zahlen").click()
    assert app.tool_calls(1) == [("pay", {"s": "open"})]
    for locale, shown, language, direction in [
        ("ru", "open 1 ночь 2 ночи 5 ночей 21 ночь", "ru", "ltr"),
        ("ar-EG", "Your stays", "ar", "rtl"),
        ("sv-SE", "1 night 2 nights", "en", "ltr"),
    ]:
        app.bridge("sendHostContextChange", {"locale": locale})
        expect(app("#content")).to_contain_text(shown, use_inner_text=True)
        assert app("html").evaluate("html => [html.lang, getComputedStyle(html).direction]") == [
            language,
            direction,
        ]


def test_a_template_needs_only_the_language_listed_and_falls_back_on_the_first(root, show):
    replace_in(root / "designer.toml", "format = 1", 'format = 1\nlanguages = ["de", "en"]')
    project = load_project(root)
    for locale, protocol, shown in (
        ("en-GB", "mcp", "Refresh"),
        ("ko", "mcp", "Aktualisieren"),
        ("", "localbosses", "Aktualisieren"),
    ):
        app = show(project, "grid", locale, protocol).send(sample("grid"))
        expect(app.button(shown)).to_be_visible()


def test_translations_count_as_assets_and_no_languages_cost_nothing(root):
    plain = build_app(project := load_project(root), project.app("dashboard"))
    assert (plain.asset_size, "PluralRules" in plain.html) == (0, False)
    german = build_app(with_language(project, "de"), project.app("dashboard"))
    assert (german.code_size, german.asset_size > 1000) == (plain.size, True)


def test_strings_keeps_what_was_translated_or_added_by_hand(root):
    assert "locales/pt-BR.po" in command.run("strings", root, "--language", "pt_br").stdout.replace("\\", "/")
    file = root / "locales/pt-BR.po"
    replace_in(file, 'msgid "Your stays"\nmsgstr ""', 'msgid "Your stays"\nmsgstr "Suas estadias"')
    file.write_text(file.read_text("utf-8") + '\nmsgid "void"\nmsgstr "Anulada"\n', "utf-8")
    for old, new in (("Your stays", "Trips"), ("Trips", "Your stays")):
        replace_in(root / "apps/stays/layout.json", old, new)
        command.run("strings", root)
    project = load_project(root)
    assert project.settings["languages"] == ["en", "pt-BR"]
    html = build_app(project, project.app("stays")).html
    assert all(word in html for word in ("Suas estadias", "Anulada", "Tentar novamente"))
    assert "not a language tag" in command.run("strings", root, "--language", "../de", status=2).stderr


@pytest.mark.parametrize(
    ("entry", "cause"),
    [('msgid "Your stays"\nmsgstr "{{ data.titel }}"', "has data.titel"), ('msgid "a"\nwhat', "not gettext")],
)
def test_a_mistake_in_a_translation_names_its_file(root, entry, cause):
    write_files({root / "locales/de.po": entry}, root)
    project = with_language(load_project(root), "de")
    with pytest.raises(DesignerError, match=cause) as caught:
        build_app(project, project.app("stays"))
    assert caught.value.problem.file.name == "de.po"


def test_a_font_is_cut_down_and_loads_under_the_default_policy(root, show):
    font = needs.font()
    (root / "assets").mkdir()
    renamed = TTFont(font)
    renamed["name"].setName("House Serif", 1, 3, 1, 0x409)
    renamed["name"].removeNames(platformID=1)
    renamed["name"].removeNames(nameID=16)
    renamed.save(root / "assets/house.ttf")
    (root / "apps/grid/style.css").write_text('h1 { font: 700 20px "House Serif", serif }')
    (root / "apps/stays/style.css").write_text(
        "@font-face { font-family: Brand; src: url(../../assets/house.ttf) } main { font-family: Brand }"
    )
    project = load_project(root)
    for name, family in (("grid", "House Serif"), ("stays", "Brand")):
        show(project, name, "en").until(
            f"[...document.fonts].some(f => f.family.includes('{family}') && f.status === 'loaded')"
        )
    sizes = [
        build_app(one, project.app("grid")).embedded["fonts"]
        for one in (project, with_language(project, "ru"))
    ]
    assert sizes[0] < min(sizes[1], 30_000)
    assert build_app(project, project.app("dashboard")).asset_size == 0
