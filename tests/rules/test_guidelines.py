import json
from pathlib import Path

import pytest
from PIL import Image

from designer.check import guidelines
from designer.check.guidelines.catalogue import DIRECTORIES, guidelines_of
from designer.check.guidelines.screenshots import write_screenshots
from designer.check.running.cells import Selection, outline
from designer.project.load import load_project
from tests.support.apps import mcp_app, save, small_project

HINTS = {"readOnlyHint": True, "destructiveHint": False, "openWorldHint": False}
TOOL = {"name": "show", "title": "Show", "annotations": HINTS, "outputSchema": {"type": "object"}}
FOLLOW_HOST = """addEventListener("message", ({data}) => {
  const context = data.result?.hostContext;
  if (!context) return;
  document.documentElement.style.colorScheme = context.theme;
  for (const pair of Object.entries(context.styles.variables)) document.documentElement.style.setProperty(...pair);
})"""
GOOD = mcp_app(
    "<button>Book</button><p>See <a href='#a'>the terms</a> first</p>",
    FOLLOW_HOST,
    "body { color: var(--color-text-primary) } button { min-width: 44px; height: 44px; font: inherit }",
)
BAD = mcp_app(
    """<button>A</button><button>B</button><button>C</button><select><option>One</select>
    <div role=tablist>Tabs</div><input placeholder="Ask anything"><svg class=logo width=20 height=20></svg>
    <div class=list><h1>1</h1><h2>2</h2><h3>3</h3><h4>4</h4></div><i class=spin>o</i>
    <div class=cards><div>A</div><div style="min-width: 900px">B</div></div><p class=wide>Unbreakablywordy</p>""",
    style="""body { background: #fff; margin: 0 } .list { height: 60px; overflow: auto; margin-bottom: 900px }
    .spin { display: inline-block; animation: turn 1s infinite } @keyframes turn { to { rotate: 1turn } }
    .cards { display: flex; overflow-x: auto; height: 120px } .wide { font-size: 32px }
    @font-face { font-family: Own; src: url(data:font/woff2;base64,AAAA) } h1 { font-family: Own }""",
)
BOTH = {
    "nested-scroll",
    "actions",
    "navigation",
    "chat-input",
    "carousel",
    "host-colours",
    "frames",
    "annotations",
}
OWN = {
    "claude": "touch-target inline-height menus carousel-cards type-scale transparent-background themes "
    "safe-area spinner result-size permissions tool-name",
    "chatgpt": "phone-height logo enlarged-text domain output-schema system-fonts",
}


@pytest.mark.parametrize("directory", DIRECTORIES)
def test_a_good_and_a_bad_app(findings, tmp_path, directory):
    def missed(html, meta, data):
        (tmp_path / "app.meta.json").write_text(json.dumps(meta))
        found = findings("guideline", html, data, ready=directory, host=directory)
        assert all(one.advice and one.data["source"] for one in found)
        return {one.data["guideline"] for one in found}

    assert missed(GOOD, {"tool": TOOL, "ui": {"domain": "https://app.example"}}, {"n": 1}) == set()
    ui = {"csp": {"frameDomains": ["https://video.example"]}, "permissions": {"camera": {}}}
    found = missed(BAD, {"tool": {"name": "show"}, "ui": ui}, {"text": "word " * 31_000})
    assert found == BOTH | set(OWN[directory].split())


def test_every_guideline_with_a_severity_is_judged():
    folder = Path(guidelines.__file__).parent
    code = (folder / "page.py").read_text() + (folder / "server.py").read_text()
    judged = [one for directory in DIRECTORIES for one in guidelines_of(directory) if one.severity]
    assert [one.id for one in judged if f'"{one.id}"' not in code or not one.advice] == []


def test_screenshots_have_the_directories_sizes(browser, tmp_path):
    project = load_project(save(tmp_path, "app", GOOD))

    def sizes(directory):
        files, _ = write_screenshots(
            project, Selection(ready=directory, host=directory), browser, tmp_path / "out"
        )
        return [Image.open(file).size for file in files]

    assert [width for width, _ in sizes("claude")] == [1000, 1000, 1200]
    assert [(width, 400 <= height <= 860) for width, height in sizes("chatgpt")] == [(706, True)] * 2


def test_a_quick_check_takes_one_fixture(tmp_path):
    project = small_project(tmp_path / "p", ["grid"])
    (project / "apps/grid/fixtures/a.json").write_text("[1]")
    [app] = outline(load_project(project), Selection(one_fixture=True))
    assert {cell.fixture for cell, _ in app.cells} == {"default"}
