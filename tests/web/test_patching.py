"""An edit that is patched into a running app must leave the page that a fresh load would make."""

import json

import pytest

from designer.check.running.cells import Selection, plan
from designer.project.load import load_project
from designer.web.preview.board import Slot

# A mark on the window outlives a patch, but not a load. What was last announced, or is hidden, is no part of the view.
READ = """(() => {
  const app = document.querySelector('iframe.shown').contentWindow;
  const page = app.document.documentElement.cloneNode(true);
  for (const part of page.querySelectorAll('#announcer, #data[hidden]')) part.remove();
  const marked = !!app.marked;
  app.marked = true;
  return JSON.stringify([marked, page.outerHTML]);
})()"""


@pytest.fixture
def show(browser, project_dir):
    """Shows the grid as its files now are: whether it was patched, once its page has matched a fresh load's."""
    board = browser.board

    def read(pane):
        answers = []
        pane.questions.proxy_frame().runJavaScript(READ, 0, answers.append)
        browser.wait_until(lambda: answers)
        return json.loads(answers[0])

    def run():
        chosen = Selection(
            apps=["grid"], fixtures=["default"], states=["data"], widths=[600], schemes=["dark"]
        )
        [scene] = next(plan(load_project(project_dir), chosen)).scenes
        board.show([Slot("edited", scene), Slot("fresh", scene)])
        board.panes["fresh"].load()
        browser.wait_until(lambda: board.ready)
        browser.ask(list(board.panes.values()), "settle", "finish")
        (patched, page), (_, fresh_page) = map(read, board.panes.values())
        assert page == fresh_page
        return patched

    yield run
    board.show([])


def test_markup_is_patched_unless_the_runtime_has_a_hand_in_it(show, project_dir):
    def header(content):
        return f"{{% block header %}}<header>{content}</header>{{% endblock %}}"

    edits = [
        ("<p>A footnote</p>", True),
        (
            "<p class=muted>A <b>longer</b> note</p><div class='actions'><a href='https://example.com'>More</a></div>",
            True,
        ),
        ("", True),
        ("{% block empty %}{{ super() }}<p>Nobody yet</p>{% endblock %}", True),
        ("<button data-refresh>Again</button>", False),
        ("<button data-refresh>Once more</button>", True),
        ("<button onclick='this.remove()'>Hide</button>", False),
        (header("<h1 id=title>Contacts</h1>"), False),
        (header("<h1 id=title>Overwritten</h1>"), False),
        (header("<h1 id=title>Overwritten</h1><p>Under it</p>"), True),
        ("<select><option>B</select>", False),
        ("<select><option>A<option>B</select>", False),
        ("<input type=radio name=one checked>", False),
        ("<template>one</template>", False),
        ("<template>two</template>", False),
        ("{% block head %}<meta name=description content=People>{% endblock %}", False),
    ]
    (project_dir / "apps/grid/fixtures/default.json").write_text(
        '{"title": "Contacts", "data": [{"name": "A"}]}'
    )
    show()
    for markup, is_patched in edits:
        (project_dir / "apps/grid/app.html.j2").write_text(markup)
        assert show() == is_patched, markup


def test_markup_beside_a_script_of_the_apps_own_is_loaded_again(show, project_dir):
    (project_dir / "apps/grid/app.js").write_text("document.title = document.querySelector('q').textContent")
    for word in ("one", "two"):
        (project_dir / "apps/grid/app.html.j2").write_text(f"<q>{word}</q>")
        assert not show()


def test_a_grid_that_keeps_its_rows_draws_what_a_fresh_one_would(show, project_dir):
    a, b, c = ({"id": name, "name": name, "status": "active"} for name in "abc")
    versions = [
        [a, b],
        [a, b | {"status": "overdue"}],
        [c, b, a],
        [a, a, c, a],
        [],
        [c | {"revenue": 5}, a],
        [a],
    ]
    for number, rows in enumerate(versions):
        (project_dir / "apps/grid/fixtures/default.json").write_text(json.dumps({"data": rows}))
        assert show() == (number > 0)
