import re

import pytest

from designer.builder.build import build_app
from designer.builder.js_words import marked_words, without_marks
from designer.languages.catalogs import SHIPPED, runtime_words, shipped_translations
from designer.languages.tags import PSEUDO, with_language
from designer.languages.words import Word, objection
from designer.project.load import load_project
from designer.project.scaffold import add_app
from tests.support import needs
from tests.templates.hosting import DEFAULT_CSP, Hosted, sample
from tests.templates.layouts import HOTELS

SAID = """() => [...document.querySelectorAll("body *:not(script)")].flatMap((element) => [
  ...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
  ...["title", "aria-label", "placeholder"].map((name) => element.getAttribute(name) ?? ""),
])"""
DATES = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*|\bat\b"


def test_every_marked_word_has_each_shipped_translation():
    files = (needs.ROOT / "app_templates").rglob("*.js")
    marked = {text for file in files for text in marked_words(file.read_text(encoding="utf-8"), file)}
    assert len(marked) > 100
    tags = sorted(file.stem for file in SHIPPED.glob("*.po"))
    assert tags == ["ar", "de", "es", "fr", "ja", "pt", "zh"]
    for tag in tags:
        words = shipped_translations(tag).words
        assert (marked | runtime_words().keys()) - words.keys() == set(), tag
        assert not any(objection(Word(text, "runtime"), said) for text in words for said in words[text].texts)


def test_the_mark_is_dropped_or_given_its_values_on_the_same_lines(tmp_path):
    head = 'import { t } from "./words.js";\n'
    source = head + 'return t(\n`Enter ${a ? t("less") : b}.`,\n);\n'
    assert (
        without_marks(source, tmp_path, translated=False) == head + 'return `Enter ${a ? "less" : b}.`\n\n;\n'
    )
    assert (
        without_marks(source, tmp_path, translated=True)
        == head + 'return t(\n"Enter {0}.",a ? t("less") : b,\n);\n'
    )


@pytest.mark.parametrize("name", ["dashboard", "explorer", "detail", "calendar", "pipeline", "layout"])
def test_no_word_is_left_unmarked(shared_host, project_dir, name):
    add_app(project_dir, "shown", name)
    data = HOTELS if name == "layout" else sample(name)
    if name == "layout":
        controls = (needs.ROOT / "tests/layout/examples/controls.json").read_bytes()
        (project_dir / "apps/shown/layout.json").write_bytes(controls)
    project = with_language(load_project(project_dir), PSEUDO)
    html = build_app(project, project.app("shown")).html
    app = Hosted(shared_host, html, "mcp", {"locale": PSEUDO}, DEFAULT_CSP).send(data)
    app.expect_state("data")
    said = "\n".join(app.frame.evaluate(SAID))
    assert said.count("[") > 5
    outside = re.sub(DATES, "", re.sub(r"\[.*\]", "", said))
    left = {word for word in re.findall(r"[A-Za-z]{3,}", outside) if word.lower() not in str(data).lower()}
    assert (left, app.errors) == (set(), [])
