"""Reads the "App Candidates" of an API analysis in Markdown: a table, a list, or a heading for each app."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

# Analyses name types loosely. Where words of two kinds meet, the last is the noun.
_KINDS = {
    "explorer": r"explorer|browser|search\w*|interactive (?:data[ -]?)?(?:grid|table)|spreadsheet",
    "dashboard": r"dashboard|overview|kpis?|metrics?(?: cards?)?|summary(?: cards?)?|stats|scorecard",
    "grid": r"(?:data|card)?[ -]?grid|table|list(?:ing)?|directory|gallery|inbox",
    "detail": r"details?|card|profile|record|inspector",
    "form": r"form|wizard|editor|creator|composer|builder",
    "timeline": r"timeline|feed|activity|history|log",
    "pipeline": r"(?:pipeline|kanban|funnel)(?: board| chart)?|board",
    "calendar": r"calendar|agenda|schedul\w+|planner",
    "analytics": r"analytics?(?: dashboard)?|charts?|graphs?|reports?|trends?|visuali[sz]ations?",
    "chat": r"chat\w*|assistant",
}
_NAME_COLUMNS = (r"^app (id|name)$|^(app|name|candidate)s?$", r"\b(app|name|candidate|id)\b(?! type)")
_TYPE_COLUMN = r"\b(type|template|kind|pattern|layout|archetype|component)\b"
_TOOL_COLUMN = r"\btools?\b"
_PURPOSE_COLUMN = r"descri|purpose|use case|shows|notes?|why"
_SEPARATOR = r"\s+[-–—→|]+\s+|\s*[—–→]\s*|:\s+|\s*[()\[\]]\s*"


@dataclass(frozen=True)
class Candidate:
    name: str
    # As it was written.
    kind: str = ""
    tool: str = ""
    purpose: str = ""

    @property
    def template(self) -> str | None:
        return template_for(self.kind) or template_for(self.name)


def template_for(words: str) -> str | None:
    """Of alternatives such as "Grid / Detail", the first counts."""
    for part in re.split(r"[/+,(&]| with | and | or | of | for ", re.sub(r"[_-]", " ", words.lower())):
        found = [
            (match.end(), -match.start(), name)
            for name, pattern in _KINDS.items()
            for match in re.finditer(rf"\b(?:{pattern})\b", part)
        ]
        # A phrase outweighs a word inside it, and a template's own name a loose word.
        whole = [one for one in found if not any(other[0] >= one[0] and other[1] > one[1] for other in found)]
        exact = [one for one in whole if one[2] in part[-one[1] : one[0]]]
        if whole:
            return max(exact or whole)[2]
    return None


def candidates_in(markdown: str) -> list[Candidate]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    blocks = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(markdown)).children
    for at, block in enumerate(blocks):
        if block.type in ("heading", "paragraph") and re.search(r"\bapps? candidates?\b", _text(block), re.I):
            is_title = block.type == "heading" or len(_text(block)) < 40
            if is_title and (found := list(_section(block, blocks[at + 1 :]))):
                return list({candidate.name.casefold(): candidate for candidate in found}.values())
    return []


def _text(node: "Node") -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type == "softbreak" or (node.type == "html_inline" and node.content.startswith("<br")):
        return " "
    return "".join(map(_text, node.children))


def _section(title: "Node", following: list["Node"]) -> Iterator[Candidate]:
    level = title.tag if title.type == "heading" else "h9"
    end = next((at for at, one in enumerate(following) if one.type == "heading" and one.tag <= level), None)
    parts: list[tuple[str, list[Node]]] = [("", [])]
    for block in following[:end]:
        # Where bold lines serve as headings, the next one ends the section.
        if title.type == "paragraph" and block.type == "paragraph" and parts[-1][1]:
            break
        if block.type == "heading":
            parts.append((re.sub(r"^\W*\d[\d.]*[.):]?\s+", "", _text(block)), []))
        else:
            parts[-1][1].append(block)
    tabled = [
        _in_group(heading, found)
        for heading, blocks in parts
        for block in blocks
        if block.type == "table"
        for found in _table(block)
    ]
    yield from tabled or (found for heading, blocks in parts for found in _written_out(heading, blocks))


def _in_group(heading: str, found: Candidate) -> Candidate:
    """Such as under "Dashboard apps"."""
    return replace(found, kind=heading) if not found.kind and template_for(heading) else found


def _written_out(heading: str, blocks: list["Node"]) -> Iterator[Candidate]:
    """Either the heading names one app, or the items under it do."""
    items = [
        item for block in blocks if block.type.endswith("_list") for item in block.children if item.children
    ]
    lines = [_text(item) for item in items] + [_text(block) for block in blocks if block.type == "paragraph"]
    titled = _from_line(heading, [line for line in lines if re.match(r"[\w ]{1,20}:", line)])
    is_group = re.search(r"\b(apps|candidates|priority|tier|phase)\b", heading, re.I)
    if titled.name and not is_group and (titled.kind or (titled.template and not items)):
        yield titled
        return
    for item in items:
        notes = [_text(inner) for sublist in item.children[1:] for inner in sublist.children]
        found = _in_group(heading, _from_line(_text(item.children[0]), notes))
        # A remark is a sentence, with no type in it.
        if found.name and (found.kind or len(found.name.split()) <= 4):
            yield found


def _table(node: "Node") -> Iterator[Candidate]:
    lines = [row for part in node.children for row in part.children]
    header, *rows = [[_text(cell).strip() for cell in line.children] for line in lines]

    def column(pattern: str, *taken: int | None) -> int | None:
        matching = (at for at, title in enumerate(header) if re.search(pattern, title, re.I))
        return next((at for at in matching if at not in taken), None)

    kind = column(_TYPE_COLUMN)
    tool = column(_TOOL_COLUMN, kind)
    names = [at for pattern in _NAME_COLUMNS if (at := column(pattern, kind, tool)) is not None]
    if kind is not None:
        names += [at for at, title in enumerate(header) if at != kind and len(title) > 3]
    for row in rows if names else ():
        cells = ["" if at is None else row[at] for at in (names[0], kind, tool, column(_PURPOSE_COLUMN))]
        if re.search(r"\w", cells[0]):
            yield Candidate(cells[0], cells[1], _first_tool(cells[2]), cells[3])


def _from_line(line: str, notes: list[str]) -> Candidate:
    """Such as "contact-grid (Data Grid): all contacts", with notes such as "Type: Data Grid"."""
    line = re.sub(r"^\[[ xX]\]\s*", "", line.strip())
    if inline := re.search(r"\b[Tt]ools?: ", line):
        line, notes = line[: inline.start()], [*notes, line[inline.start() :]]
    parts = (part.strip(" -–—") for part in re.split(_SEPARATOR, line))
    name, *rest = list(filter(None, parts)) or [""]
    facts = {key.strip().lower(): value.strip() for key, _, value in (note.partition(":") for note in notes)}
    stated = next((value for key, value in facts.items() if re.search(_TYPE_COLUMN, key)), "")
    short = [part for part in rest if len(part.split()) <= 4]
    kind = stated or next((part for part in short if template_for(part)), "")
    if not kind and not template_for(name):
        openings = (" ".join(part.split()[:3]) for part in rest)
        kind = next((words for words in openings if template_for(words)), "")
    # "Dashboard: sales-overview" puts the type first.
    if name.lower() in _KINDS and rest and re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)+", rest[0]):
        name, kind, rest = rest[0], name, rest[1:]
    tool = next((value for key, value in facts.items() if re.search(_TOOL_COLUMN, key)), "")
    purpose = max((part for part in rest if part not in short), key=len, default="")
    return Candidate(name.strip(), kind, _first_tool(tool), purpose)


def _first_tool(text: str) -> str:
    found = re.search(r"(?<![\w/])[A-Za-z]\w*(?:[-_.]\w+)+|\b[a-z]+[A-Z]\w+", text)
    return found[0] if found else ""
