"""Relative links in the manual lead to files and headings that exist."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for address in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if ":" not in address:
            path, _, anchor = address.partition("#")
            yield address, (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        address
        for address, target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_resolves():
    assert [f"{page.relative_to(ROOT)}: {address}" for page in PAGES for address in broken_links(page)] == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for _, target, _ in links(page) if target != page}
    assert set(PAGES) - linked <= {ROOT / "README.md"}


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `a` key\n[1](#the-a-key) [2](page.md#gone) ![3](gone.png) `[4](code)`", encoding="utf-8"
    )
    assert broken_links(page) == ["page.md#gone", "gone.png"]
