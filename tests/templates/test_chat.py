"""The exported chat page in plain Chromium, against a real server."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from designer.base.files import write_atomically
from designer.builder.built import SIZE_BUDGET
from designer.export.frontend import frontend_files
from designer.project.load import load_project
from designer.project.scaffold import add_app
from tests.support.apps import replace_in, small_project
from tests.templates.chat_server import CUT, END, event, serving
from tests.templates.hosting import JUNK

ROLES = [("user", "q"), ("assistant", "a")]
SOURCES = [
    {"text": None, "score": None, "source_name": None, "source_url": "javascript:alert(1)", "metadata": None},
    {
        "text": "Seats are <b>free</b>.",
        "score": 0.8712,
        "source_name": "Billing",
        "source_url": "https://docs.example.com/billing",
        "metadata": {"page": 0, "tags": ["a", {"b": None}]},
    },
]

# Lets a test move the page's clock on.
SKIPPING = "window.skipped = 0; const now = Date.now; Date.now = () => now() + skipped * 1000"


class Chat:
    def __init__(self, page, server, new_tab):
        self.new_tab = new_tab
        self.page, self.server, self.box = page, server, page.get_by_role("textbox")
        self.answer = page.locator(".answer").last

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def expect_status(self, status):
        expect(self.page.get_by_role("status")).to_have_text(status)

    def ask(self, question, status="Ready"):
        self.box.fill(question)
        self.box.press("Enter")
        self.expect_status(status)

    def expect_texts(self, *texts):
        expect(self.page.locator(".question, .answer")).to_have_text(list(texts))

    def turn(self, question, answer, sources=(), conversation="c1"):
        self.server.answer(answer, sources, conversation)
        self.ask(question)
        return self.server.requests[-1][1]


@pytest.fixture(scope="module")
def browser_context(chromium):
    permissions = ["clipboard-read", "clipboard-write"]
    viewport = {"width": 280, "height": 560}
    with chromium.new_context(viewport=viewport, permissions=permissions, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def open_chat(browser_context, tmp_path):
    """Each test has origins of its own, so its own storage. It fails on an exception or an outside request."""
    problems = []
    with ExitStack() as stack:
        server, site = stack.enter_context(serving()), stack.enter_context(serving(tmp_path / "frontend"))

        proxy = stack.enter_context(serving(upstream=server))
        allowed = [f"{site.url}/", f"{site.url}/local.config.js", f"{proxy.url}/chat"]
        allowed += [f"{server.url}/chat", f"{server.url}/conversations"]

        def new_tab(script=""):
            page = stack.enter_context(browser_context.new_page())
            page.on("pageerror", lambda error: problems.append(error.message))
            page.on("request", lambda request: request.url in allowed or problems.append(request.url))
            page.add_init_script(script)
            page.goto(site.url)
            return Chat(page, server, new_tab)

        def open_(options="", script="", config=False, address="{server}/"):
            root = small_project(tmp_path / "project", ["chat"])
            address = address.format(server=server.url, proxy=proxy.url, port=server.server_port)
            address = f"{site.url}/overridden" if config else address
            replace_in(
                root / "apps/chat/app.toml", "[options]", f'[options]\nserver_url = "{address}"\n{options}'
            )
            project = load_project(root)
            files = frontend_files(project, project.app("chat"))
            if config:
                example = files["frontend/local.config.js.example"]
                files["frontend/local.config.js"] = example.replace("http://localhost:8000", server.url)
            for name, text in files.items():
                write_atomically(tmp_path / name, text)
            return new_tab(script)

        yield open_
    assert problems == []


def test_turns_carry_the_last_ten_messages_and_the_id_until_a_new_chat(open_chat):
    chat = open_chat()
    assert chat.turn("q0", "a0") == {"question": "q0"}
    chat.turn("q1", "a1")
    chat.page.reload()
    expect(chat.page.locator(".answer")).to_have_text(["a0", "a1"])
    history = [{"role": role, "content": f"{mark}{n}"} for n in range(6) for role, mark in ROLES]
    assert chat.turn("q2", "a2") == {"question": "q2", "conversation_id": "c1", "messages": history[:4]}
    assert [chat.turn(f"q{n}", f"a{n}") for n in range(3, 7)][-1]["messages"] == history[2:]
    expect(chat.page.locator("#conversation")).to_have_text("Conversation, 7 turns")

    chat.button("New chat").click()
    chat.page.reload()
    expect(chat.page.locator("[data-example]:visible")).to_have_count(4)
    chat.server.answer("a")
    chat.button("Can I export my data?").press("Enter")
    expect(chat.answer).to_have_text("a")
    assert chat.server.requests[-1] == ("/chat", {"question": "Can I export my data?"})


def test_options_and_the_config_file_shape_the_request(open_chat):
    chat = open_chat('create_conversation = true\nmodel = "small"\ntop_k = 3\nhistory_limit = 0', config=True)
    chat.server.replies.put((200, {"conversation_id": "made"}))
    chat.server.answer("a")
    chat.box.fill("one")
    chat.box.press("Shift+Enter")
    chat.box.press_sequentially("two")
    chat.button("Send").click()
    expect(chat.answer).to_have_text("a")
    chat.expect_status("Ready")
    body = {"question": "one\ntwo", "conversation_id": "made", "model": "small", "top_k": 3}
    assert chat.server.requests == [("/conversations", {}), ("/chat", body)]
    assert chat.turn("q", "a") == body | {"question": "q", "conversation_id": "c1"}


def test_a_stream_that_comes_a_byte_at_a_time(open_chat):
    # The network joins small chunks, so the page is handed each byte of the real reply alone.
    chat = open_chat(
        script="""const real = fetch;
        fetch = async (...args) => new Response((await real(...args)).body.pipeThrough(new TransformStream({
          transform: (bytes, out) => bytes.forEach((byte) => out.enqueue(Uint8Array.of(byte)))})));"""
    )
    deltas = [event("delta", text=text) for text in ["你好。", "世界 👩‍👩‍👧 [Sou", "rce ", "2] [", "1] [3]"]]
    two_lines = b'id: 7\ndata: {"type": "delta",\ndata:"text": "!"}\n\n'
    stream = b": ping\n\n".join([event("sources", sources=SOURCES), *deltas, two_lines, event("done")])
    chat.server.stream(*(bytes([byte]) for byte in stream.replace(b"\n", b"\r\n")), END)
    chat.ask("q")
    expect(chat.answer).to_have_text("你好。世界 👩‍👩‍👧 2 1 [3]!")
    expect(chat.answer.get_by_role("button")).to_have_count(2)


def test_a_citation_opens_its_source_and_gives_the_focus_back(open_chat):
    chat = open_chat()
    reply = chat.server.stream(event("sources", sources=SOURCES), event("delta", text="See [1] and [Sour"))
    chat.ask("q", "Thinking")
    expect(chat.answer).to_have_text("See 1 and")
    first, dialog = chat.button("Source 1:"), chat.page.get_by_role("dialog")
    first.press("Enter")
    expect(dialog.get_by_role("link")).to_have_count(0)
    assert not JUNK.search(dialog.inner_text())
    for chunk in [event("delta", text="ce 2]."), event("done"), END]:
        reply.put(chunk)
    expect(chat.page.locator("#status")).to_have_text("Ready")
    chat.page.keyboard.press("Escape")
    expect(first).to_be_focused()

    chat.button("Source 2: Billing").click()
    expect(dialog).to_have_accessible_name("Billing")
    expect(dialog.locator("blockquote")).to_have_text("Seats are <b>free</b>.")
    expect(dialog.locator("dd")).to_have_text(["0.871", "0", "a, b: —", SOURCES[1]["source_url"]])
    expect(dialog.get_by_role("link")).to_have_attribute("href", SOURCES[1]["source_url"])
    chat.button("Close").click()
    expect(dialog).to_have_count(0)


def test_markdown_is_drawn_and_markup_stays_text(open_chat):
    chat = open_chat()
    markup = '<img src=x onerror=alert(1)> </script><!-- $& {{ x }} "q" [x](javascript:alert(1)) a_b_c 2*3*4'
    chat.turn(markup, markup)
    expect(chat.page.locator(".question, .answer")).to_have_text([markup, markup])
    expect(chat.answer.locator("*")).to_have_count(1)

    text = "## Plan\n**Do** *it* `[1]`:\n3. a\n   - b [1, 2]\n\n4. [c](https://example.com/a_(b))\n\n"
    text += "> d\n\n|e|f|\n|-|-|\n|1|2|\n\n```html\n<i>" + "wide" * 99 + "</i>\n\n[1]\n```\n" + "long" * 99
    chat.turn("q", text, SOURCES)
    parts = {"h3": "Plan", "strong": "Do", "em": "it", "p code": "[1]", "ol[start='3'] ul": "b 12"}
    parts |= {"a[href$='a_(b)']": "c", "blockquote": "d", "th + th": "f", "pre": f"<i>{'wide' * 99}</i> [1]"}
    for selector, shown in parts.items():
        expect(chat.answer.locator(selector)).to_have_text(shown)
    expect(chat.answer.locator("ol > li")).to_have_count(2)
    assert chat.page.evaluate("[scroller.scrollWidth, document.body.scrollWidth]") == [280, 280]

    chat.button("Copy").last.click()
    expect(chat.button("Copied")).to_be_visible()
    assert chat.page.evaluate("navigator.clipboard.readText()") == text


def test_every_failure_keeps_what_came_and_offers_a_retry(open_chat):
    chat = open_chat()
    alert = chat.page.get_by_role("alert")
    chat.server.stream(event("delta", text="One"), event("error", error="Model <overloaded>"), END)
    chat.ask("q", "Error")
    expect(alert).to_have_text("Model <overloaded>")
    chat.server.replies.put((503, {"error": "Index is down"}))
    chat.button("Retry").click()
    expect(alert).to_have_text("Index is down")
    expect(chat.answer).to_have_text("One")
    for text, ending in [("Two", CUT), ("Three", END)]:
        reply = chat.server.stream(event("delta", text=text))
        chat.button("Retry").press("Enter")
        expect(chat.answer).to_have_text(text)
        reply.put(ending)
        expect(alert).to_contain_text("connection ended")

    chat.server.stream(event("delta", text="Four"))
    chat.button("Retry").click()
    expect(chat.answer).to_have_text("Four")
    chat.page.reload()
    chat.expect_status("Error")
    expect(chat.page.locator(".question, .answer")).to_have_text(["q", "Four"])
    chat.server.answer("Whole")
    chat.button("Retry").click()
    expect(chat.page.locator(".question, .answer")).to_have_text(["q", "Whole"])
    assert chat.server.requests == [("/chat", {"question": "q"})] * 6


def test_it_follows_the_stream_until_the_reader_scrolls_up_and_can_be_stopped(open_chat):
    chat = open_chat()
    at_end = "scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2"
    reply = chat.server.stream()
    chat.ask("q", "Thinking")
    expect(chat.page.get_by_label("Typing")).to_be_visible()

    def grow(word):
        reply.put(event("delta", text=f"{word}\n\n" * 30))
        expect(chat.answer).to_contain_text(word)

    grow("first")
    assert chat.page.evaluate(f"scroller.scrollTop > 0 && {at_end}")
    chat.page.evaluate("scroller.scrollTop = 40")
    grow("second")
    assert chat.page.evaluate("scroller.scrollTop") == 40
    chat.button("Latest").click()
    grow("third")
    assert chat.page.evaluate(at_end)

    chat.ask("too early", "Thinking")
    chat.button("Stop").click()
    chat.expect_status("Ready")
    expect(chat.box).to_have_value("too early")
    reply.put(event("delta", text="late"))
    assert chat.turn("next", "a")["messages"][1]["content"].endswith("third\n\n")


def test_the_scheme_is_remembered(open_chat):
    chat = open_chat()
    light = chat.page.evaluate("getComputedStyle(document.body).backgroundColor")
    chat.button("dark theme").click()
    chat.page.reload()
    expect(chat.page.locator("body")).not_to_have_css("background-color", light)
    chat.button("light theme").press("Space")
    expect(chat.page.locator("body")).to_have_css("background-color", light)


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})",
        f"Storage.prototype.getItem = () => {json.dumps(json.dumps({'turns': [None, 7, {'question': []}]}))}",
    ],
    ids=["denied", "damaged"],
)
def test_it_works_without_usable_storage(open_chat, script):
    chat = open_chat(script=script)
    chat.page.locator("#scheme").click()
    chat.turn("q0", "a0")
    assert len(chat.turn("q1", "a1")["messages"]) == 2


def test_a_second_chat_app_gets_a_folder_of_its_own(tmp_path):
    add_app(small_project(tmp_path, ["chat"]), "agents", "chat")
    project = load_project(tmp_path)
    names = ["index.html", "local.config.js.example", "DEPLOY.md"]
    for app, folder in [("chat", "frontend"), ("agents", "frontend/agents")]:
        assert list(frontend_files(project, project.app(app))) == [f"{folder}/{name}" for name in names]


def test_the_page_is_within_the_size_budget(open_chat, tmp_path):
    open_chat()
    assert (tmp_path / "frontend/index.html").stat().st_size < SIZE_BUDGET


@pytest.mark.parametrize("ending", [b"\n\n", b"\n"])
def test_a_broken_event_is_said_and_is_not_sent_as_history(open_chat, ending):
    chat = open_chat()
    broken = b'data: {"type":"delta","text":"not ' + ending
    parts = [event("delta", text="You should "), broken, event("delta", text="delete it.")]
    chat.server.stream(*parts, event("done"), END)
    chat.ask("q", "Error")
    expect(chat.answer).to_have_text("You should […] delete it.")
    expect(chat.page.get_by_role("alert")).to_contain_text("lost")
    expect(chat.button("Retry")).to_be_enabled()
    chat.server.stream(b"data: ping\n\n", event("delta", text="a"), b"data: [DONE]\n\n", event("done"), END)
    chat.ask("next")
    assert chat.server.requests[-1][1] == {"question": "next"}


def test_two_tabs_in_one_conversation_keep_both_turns(open_chat):
    first = open_chat()
    reply = first.server.stream(event("delta", text="a1"))
    first.ask("q1", "Thinking")
    second = first.new_tab()
    second.expect_texts("q1", "a1")
    expect(second.page.get_by_text("being answered in another tab")).to_be_visible()
    assert second.turn("q2", "a2") == {"question": "q2"}
    reply.put(event("done"))
    first.expect_status("Ready")
    for tab in [first, second, first.new_tab()]:
        tab.expect_texts("q1", "a1", "q2", "a2")
        expect(tab.page.get_by_text("another tab")).to_have_count(0)


def test_each_tab_stays_in_its_conversation_and_earlier_ones_can_be_opened_or_deleted(open_chat):
    first = open_chat()
    first.turn("q0", "a0", conversation="old")
    second = first.new_tab()
    reply = first.server.stream(event("delta", text="a1"))
    first.ask("q1", "Thinking")
    expect(first.answer).to_have_text("a1")
    second.button("New chat").click()
    assert second.turn("other", "b", conversation="new") == {"question": "other"}
    reply.put(event("done"))
    first.expect_status("Ready")
    for tab in [first, second]:
        tab.page.reload()
    first.expect_texts("q0", "a0", "q1", "a1")
    assert second.turn("more", "c", conversation="new")["conversation_id"] == "new"

    second.button("Earlier conversations").click()
    second.button("q0 2 turns").click()
    second.expect_texts("q0", "a0", "q1", "a1")
    assert second.turn("q2", "a2")["conversation_id"] == "old"
    first.button("Earlier conversations").click()
    first.button("Delete other").click()
    first.page.get_by_role("button", name="Delete", exact=True).click()
    first.page.reload()
    first.button("Earlier conversations").click()
    expect(first.page.locator(".entry")).to_contain_text(["q03 turns"])
    expect(first.page.locator(".entry")).to_have_count(1)


def test_a_turn_whose_tab_has_gone_can_be_retried(open_chat):
    first = open_chat()
    first.server.stream(event("delta", text="a"))
    first.ask("q", "Thinking")
    second = first.new_tab()
    second.expect_texts("q", "a")
    first.page.close()
    second.page.evaluate("const now = Date.now; Date.now = () => now() + 80_000")
    expect(second.page.get_by_role("alert")).to_contain_text("page was closed")
    expect(second.button("Retry")).to_be_enabled()


def test_what_the_released_page_stored_opens_and_goes_on(open_chat):
    stored = (Path(__file__).parents[1] / "released/chat_storage.json").read_text(encoding="utf-8")
    chat = open_chat()
    chat.page.evaluate(
        "text => { localStorage.clear(); sessionStorage.clear(); Object.assign(localStorage, JSON.parse(text)) }",
        stored,
    )
    chat.page.reload()
    chat.expect_texts("q0", "a0 2", "q1", "Half")
    expect(chat.page.locator("html")).to_have_attribute("data-theme", "dark")
    chat.server.answer("Whole")
    chat.button("Retry").click()
    expect(chat.answer).to_have_text("Whole")
    chat.expect_status("Ready")
    body = chat.turn("q2", "a2")
    assert (body["conversation_id"], len(body["messages"])) == ("c1", 4)
    chat.button("New chat").click()
    chat.page.reload()
    chat.button("Earlier conversations").click()
    chat.button("q0 3 turns").click()
    chat.expect_texts("q0", "a0 2", "q1", "Whole", "q2", "a2")


def test_a_draft_survives_a_reload_and_double_clicks(open_chat):
    chat = open_chat()
    chat.box.fill("one\ntwo")
    chat.page.reload()
    expect(chat.box).to_have_value("one\ntwo")
    chat.server.stream(event("delta", text="a"))
    chat.button("Send").dblclick()
    expect(chat.answer).to_have_text("a")
    chat.expect_status("Thinking")
    chat.box.fill("draft")
    stop = chat.button("Stop")
    stop.dblclick(position={"x": stop.bounding_box()["width"] - 15, "y": 15})
    chat.expect_status("Ready")
    expect(chat.box).to_have_value("draft")
    assert len(chat.server.requests) == 1


def test_full_storage_is_said_and_nothing_is_dropped_to_make_room(open_chat):
    chat = open_chat()
    chat.turn("old", "x " * 2000)
    chat.button("New chat").click()
    chat.turn("q0", "a0")
    chat.page.evaluate("""for (let size = 1 << 23; size; size >>= 1)
      try { localStorage.setItem(size, "x".repeat(size)) } catch {}""")
    chat.turn("q1", "a1")
    alert = chat.page.get_by_role("alert")
    expect(alert).to_contain_text("storage is full")
    chat.button("Make room").click()
    chat.button("Delete old").click()
    chat.page.get_by_role("button", name="Delete", exact=True).click()
    expect(chat.page.locator("#full")).to_be_hidden()
    chat.page.reload()
    chat.expect_texts("q0", "a0", "q1", "a1")


def test_a_stalled_stream_is_said_and_then_fails(open_chat):
    chat = open_chat("stall_seconds = 600", SKIPPING)
    chat.server.stream(event("delta", text="Half"))
    chat.ask("q", "Thinking")
    expect(chat.answer).to_have_text("Half")
    chat.page.evaluate("skipped = 20")
    chat.expect_status("Waiting")
    expect(chat.button("Retry")).to_be_enabled()
    chat.page.evaluate("skipped = 601")
    expect(chat.page.get_by_role("alert")).to_contain_text("nothing came for 600 seconds")
    expect(chat.answer).to_have_text("Half")


def test_an_answer_comes_whole_through_a_buffering_proxy(open_chat):
    chat = open_chat("stall_seconds = 600", SKIPPING, address="{proxy}")
    reply = chat.server.stream(*(event("delta", text=f"{number} ") for number in range(500)))
    chat.ask("q", "Thinking")
    chat.page.evaluate("skipped = 20")
    expect(chat.page.get_by_text("longer than usual")).to_be_visible()
    for chunk in [event("done"), END]:
        reply.put(chunk)
    chat.expect_status("Ready")
    expect(chat.answer).to_have_text(" ".join(map(str, range(500))))


def test_a_rate_limit_is_explained_and_waited_for(open_chat):
    chat = open_chat(script=SKIPPING, address="127.0.0.1:{port}")
    chat.server.replies.put((429, {}, {"Retry-After": 600, "Access-Control-Expose-Headers": "Retry-After"}))
    chat.ask("q", "Error")
    expect(chat.page.get_by_role("alert")).to_contain_text("too many requests")
    chat.button("Retry in 10 min").click(force=True)
    chat.ask("too early", "Error")
    expect(chat.box).to_have_value("too early")
    chat.page.evaluate("skipped = 600")
    chat.server.answer("a")
    chat.button("Retry").click()
    chat.expect_texts("q", "a")
    assert len(chat.server.requests) == 2


def test_citations_are_told_from_indexes_and_sources_keep_their_addresses(open_chat):
    chat = open_chat()
    sources = [{"source_url": url} for url in ["/docs/a b.pdf", "https://example.com/c d", "s3://bucket/e"]]
    chat.turn("q", "items[1] grid[1][2] [1-3] [Sources 1 and 2] です[3][1] [2-9]", sources)
    expect(chat.answer).to_have_text("items[1] grid[1][2] 123 12 です31 [2-9]")
    for number, href in [(1, f"{chat.server.url}/docs/a%20b.pdf"), (2, "https://example.com/c%20d")]:
        chat.button(f"Source {number}:").first.click()
        expect(chat.page.get_by_role("link")).to_have_attribute("href", href)
        chat.button("Close").click()
    chat.button("Source 3:").first.click()
    expect(chat.page.locator("dd")).to_have_text("s3://bucket/e")


def test_a_wide_table_scrolls_and_its_columns_stay_readable(open_chat):
    chat = open_chat()
    chat.turn(
        "q", "|a|b|c|\n|-|:-:|-:|\n|Seats are free for all who only read|座席は閲覧のみなら無料です|1 \\| 2|"
    )
    cells = chat.answer.locator("td")
    assert all(cells.nth(column).bounding_box()["width"] > 140 for column in [0, 1])
    assert "right" in cells.last.evaluate("cell => getComputedStyle(cell).textAlign")
    assert chat.answer.locator(".wide").evaluate("box => box.scrollWidth > box.clientWidth")
    assert chat.page.evaluate("scroller.scrollWidth") == 280
