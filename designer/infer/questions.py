"""Example questions for a chat app: from headings first, then key topics, then the names of sources."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise, zip_longest
from pathlib import Path

from designer.base.errors import DesignerError
from designer.infer.documents import Document, read_documents
from designer.project.app_edits import set_settings
from designer.project.model import App, Project

CHAT_TEMPLATE = "chat"
QUESTION_OPTIONS = ("question_1", "question_2", "question_3", "question_4")
_LONGEST_HEADING = 80
_FRAMES = ("What should I know about {}?", "Can you explain {}?", "What do the docs say about {}?")
# Headings and file names that any document could have.
_GENERIC = re.compile(
    r"intro(duction)?|overview|(table of )?contents|summary|conclusions?|licen[cs]e|change ?log|readme|index"
    r"|see also|references?|notes?|faqs?|frequently asked questions|examples?|appendix|about|next steps"
    r"|background|acknowledge?ments|contributing|untitled|home|docs|documentation|[\W\d_]*",
    re.IGNORECASE,
)
_TASK = re.compile(
    r"(add|build|cancel|change|choose|configure|connect|create|delete|deploy|disable|edit|enable|export|find"
    r"|get|import|install|invite|manage|migrate|remove|reset|run|send|set|share|start"
    r"|update|upgrade|use|write)"
    r" (up|started|a|an|the|your|to|from|with)\b",
    re.IGNORECASE,
)
_QUESTION_WORD = re.compile(
    r"(what|why|how|when|where|which|who) (is|are|do|does|can|should)\b", re.IGNORECASE
)
_OPEN_CLAUSE = re.compile(r"(what|why|how|when|where|which|who)\b", re.IGNORECASE)
_STOP_WORDS = re.compile(
    r".{1,2}|about|after|again|all|also|and|any|are|because|been|before|being|between|both"
    r"|but|can|cannot|could"
    r"|did|does|each|every|few|first|for|from|get|gets|had|has|have|her|here|him|his|how"
    r"|into|its|just|like|made"
    r"|make|makes|many|may|more|most|much|must|need|needs|never|new|not|now|off|once|one"
    r"|only|other|our|out|over"
    r"|own|per|same|see|she|should|some|such|than|that|the|their|them|then|there|these|they|this|those|three"
    r"|through|too|two|under|until|use|used|uses|using|very|via|was|were|what|when|where|which|while|who|why"
    r"|will|with|within|without|would|you|your|\w+['’]\w+"
)


def generate_questions(source: Path) -> list[str]:
    """Up to four, each on another subject, and from as many documents as there are."""
    documents = read_documents(source)
    questions: list[str] = []
    covered: list[set[str]] = []
    for subject, frame in _subjects(documents):
        stems = {word.removesuffix("s") for word in re.findall(r"\w+", subject.casefold())}
        if not any(stems <= other for other in covered):
            covered.append(stems)
            questions.append((frame or _FRAMES[len(questions) % len(_FRAMES)]).format(subject))
        if len(questions) == len(QUESTION_OPTIONS):
            break
    if not questions:
        raise DesignerError("no heading, topic or source name was found to ask about", source)
    return questions


def _subjects(documents: list[Document]) -> Iterator[tuple[str, str | None]]:
    """Each subject, with the frame that it needs if not any will do."""
    prose = "\n".join(document.prose for document in documents)
    names = _proper_names(prose)
    lists = [filter(None, map(_tidy, document.headings)) for document in documents]
    for heading in filter(None, chain.from_iterable(zip_longest(*lists))):
        yield _frame_heading(heading, names)
    for topic in _key_topics(prose):
        yield " ".join(word.capitalize() if word.capitalize() in names else word for word in topic), None
    for document in documents:
        if name := _tidy(re.sub(r"[-_]+", " ", re.sub(r"^\d+[-_]", "", document.name))):
            yield name, "What does “{}” cover?"


def _tidy(heading: str) -> str:
    """Without its number, anchor and ornaments. Empty if there is nothing to ask about."""
    text = " ".join(heading[: _LONGEST_HEADING * 2].split())
    text = re.sub(
        r"^[^\w¿“\"']*((step|chapter|part) \d+\W+|\d+(\.\d+)*[.)] |\d+(\.\d+)+ |q: )?", "", text, flags=re.I
    )
    text = re.sub(r"\{#.*\}$", "", text).strip(" .:¶#")
    return "" if len(text) > _LONGEST_HEADING or _GENERIC.fullmatch(text) else text


def _proper_names(prose: str) -> set[str]:
    """Words that have a capital in the middle of a sentence, and are never written without it."""
    words = set(re.findall(r"\w+", prose))
    return {word for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", prose) if word.lower() not in words}


def _frame_heading(heading: str, names: set[str]) -> tuple[str, str | None]:
    if heading.endswith(("?", "\N{FULLWIDTH QUESTION MARK}", "؟")):
        return heading, "{}"
    if _QUESTION_WORD.match(heading):
        return heading, "{}?"
    phrase = re.sub(
        r"\b[A-Z][a-z]+\b", lambda word: word[0] if word[0] in names else word[0].lower(), heading
    )
    if phrase.startswith("how to ") or _TASK.match(phrase):
        return re.sub(r"\byour\b", "my", phrase.removeprefix("how to ")), "How do I {}?"
    return phrase, "Can you explain {}?" if _OPEN_CLAUSE.match(phrase) else None


def _key_topics(prose: str) -> list[tuple[str, ...]]:
    """Words and pairs of words that recur, the commonest first. A pair says more, so it counts for more."""
    counts: Counter[tuple[str, ...]] = Counter()
    for clause in re.split(r"[^\w\s'’-]|\n", re.sub(r"https?://\S+", ".", prose)):
        words = [word if word.isupper() else word.lower() for word in clause.split()]
        kept = [
            word if word[0].isalpha() and not _STOP_WORDS.fullmatch(word.lower()) else "" for word in words
        ]
        counts.update((word,) for word in kept if 0 < len(word) < 30)
        counts.update(pair for pair in pairwise(kept) if all(0 < len(word) < 30 for word in pair))
    recurring = [topic for topic, count in counts.items() if count > 1]
    return sorted(recurring, key=lambda topic: -counts[topic] * len(topic) ** 2)


def chat_app(project: Project, name: str | None) -> App:
    """The app of that name, or the project's only chat app."""
    chats = [app for app in project.apps if app.template == CHAT_TEMPLATE]
    if name is not None:
        app = project.app(name)
        if app.problem:
            raise DesignerError(app.problem.cause, app.problem.file, app.problem.line, app.problem.column)
        if app not in chats:
            raise DesignerError(f"{name} is not a chat app, so it has no example questions", app.path)
        return app
    if not chats:
        raise DesignerError("there is no chat app. Add one from the chat template", project.root)
    if len(chats) > 1:
        raise DesignerError(f"choose a chat app with --app: {', '.join(app.name for app in chats)}")
    return chats[0]


def question_files(project: Project, app: App, questions: list[str]) -> dict[Path, str]:
    """A question that is left over is emptied, since it would be about other documents."""
    pairs = zip_longest(QUESTION_OPTIONS, questions, fillvalue="")
    return set_settings(project, app, {("options", key): question for key, question in pairs})
