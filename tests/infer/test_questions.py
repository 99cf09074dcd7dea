import json

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.infer.questions import chat_app, generate_questions
from designer.project.load import load_project
from designer.project.scaffold import add_app
from tests.support import command
from tests.support.apps import small_project

BILLING = """---
title: "Billing and Invoices"
---
# Introduction
```sh
# Not a heading
```
## 2. How to change your plan
## Why was I charged **twice**?
"""
SIGN_ON = "Set up Okta\n===========\nMost teams sign in with Okta.\n"


def save(folder, files, encode=str.encode):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encode(text))
    return folder


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_headings_come_first_and_documents_take_turns(tmp_path, encode):
    files = {"billing.md": BILLING, "admin/sso.txt": SIGN_ON, ".git/x.md": "# Hidden", "a.png": "# Picture"}
    assert generate_questions(save(tmp_path, files, encode)) == [
        "What should I know about billing and invoices?",
        "How do I set up Okta?",
        "How do I change my plan?",
        "Why was I charged twice?",
    ]


def test_topics_follow_headings_and_names_come_last(tmp_path):
    prose = "# Refunds\nGift cards never expire. We sell gift cards. Ask for refunds; refunds are quick."
    assert generate_questions(save(tmp_path, {"01-store_policy.md": prose, "README.md": "Hello"})) == [
        "What should I know about refunds?",
        "Can you explain gift cards?",
        "What does “store policy” cover?",
    ]


def test_chunks_give_headings_in_their_text_or_their_metadata(tmp_path):
    chunks = [
        {"text": "## Rate limits\nTen a second.", "source_name": "api.md"},
        {
            "page_content": "Signed.",
            "metadata": {"section": "Webhooks {v2}", "source": "C:\\docs\\hooks.pdf"},
        },
        {"text": None, "source_name": None, "metadata": None},
        [1],
    ]
    save(tmp_path, {"chunks.jsonl": "\n\n".join(map(json.dumps, chunks))})
    assert generate_questions(tmp_path / "chunks.jsonl") == [
        "What should I know about rate limits?",
        "Can you explain webhooks {v2}?",
        "What does “api” cover?",
        "What does “hooks” cover?",
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("cut.jsonl", r"cut\.jsonl:2:\d+: .*JSON"),
        ("list.jsonl", "one chunk on each line"),
        ("gone", "missing"),
        ("pictures", "no Markdown, text or JSONL"),
        ("pictures/a.png", "choose a folder"),
        ("index.md", "no heading, topic or source name"),
    ],
)
def test_a_source_that_gives_nothing_says_why(tmp_path, source, cause):
    save(tmp_path, {"cut.jsonl": '{"text": "a"}\n{"text": ', "pictures/a.png": "x", "index.md": "Hello"})
    save(tmp_path, {"list.jsonl": '[\n{"text": "a"}\n]'})
    with pytest.raises(DesignerError, match=cause):
        generate_questions(tmp_path / source)


def test_the_command_writes_the_questions_into_the_app(tmp_path):
    root = small_project(tmp_path / "project", ["chat", "grid"])
    docs = save(tmp_path / "docs", {"readme.md": "# Is `<b>` allowed?"})
    assert command.run("questions", root, docs).stdout == "Is <b> allowed?\n"
    project = load_project(root)
    html = build_app(project, project.app("chat")).html
    assert html.count('data-option="question_') == 1
    assert "Is &lt;b&gt; allowed?" in html

    with pytest.raises(DesignerError, match="not a chat app"):
        chat_app(project, "grid")
    add_app(root, "second", "chat")
    with pytest.raises(DesignerError, match="--app: chat, second"):
        chat_app(load_project(root), None)
