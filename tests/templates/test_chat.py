"""The exported chat page in plain Chromium, against a real server."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from designer.base.files import write_atomically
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


class Chat:
    def __init__(self, page, server):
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

    def turn(self, question, answer, sources=()):
        self.server.answer(answer, sources)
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

        def open_(options="", script="", config=False):
            root = small_project(tmp_path / "project", ["chat"])
            address = f"{site.url}/overridden" if config else f"{server.url}/"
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
            allowed = [f"{site.url}/", f"{site.url}/local.config.js"]
            allowed += [f"{server.url}/chat", f"{server.url}/conversations"]
            page = stack.enter_context(browser_context.new_page())
            page.on("pageerror", lambda error: problems.append(error.message))
            page.on("request", lambda request: request.url in allowed or problems.append(request.url))
            page.add_init_script(script)
            page.goto(site.url)
            return Chat(page, server)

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
