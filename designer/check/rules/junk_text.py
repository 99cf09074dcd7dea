"""Visible `undefined`, `NaN` and the like that the data does not hold."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from designer.check.analysis.json_values import leaves
from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Scene

# The page runs this pattern too, so it is valid in both languages.
JUNK = re.compile(r"undefined|(?<![A-Za-z])NaN|\bnull\b|\[object [A-Z]\w*\]|Invalid Date")
_NEIGHBOURS = 3
_SENTENCE_WORDS = 5


def judge(_context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    known: dict[object, list[str]] = {}
    for seen in observations:
        scene = seen.scene
        fed = (id(scene.fixture), id(scene.scenario))
        for found in seen.measured["junk"]:
            if fed not in known:
                known[fed] = _texts_with_junk(scene)
            for word in dict.fromkeys(_junk_in(found, known[fed], scene.app.html)):
                text = " ".join(found["text"].split())
                start = max(text.find(word) - 30, 0)
                excerpt = "" if text == word else f', in "{text[start : start + 80]}"'
                yield Fault(
                    f'{found["kind"]} shows "{word}", which is not in the data{excerpt}',
                    data={"junk": word, "text": text[start : start + 80]},
                    selector=found["selector"],
                    cause=f"{word} in {found['kind']}",
                    where=(scene.cell,),
                )


def _texts_with_junk(scene: Scene) -> list[str]:
    """The keys and strings that the app was sent."""
    scripted = [
        [reply.data, reply.result]
        for reply in (*scene.replies, *(scene.scenario.replies if scene.scenario else ()))
    ]
    sent = [scene.data, scene.tool_result(), dict(scene.tool_input), *scripted]
    texts = {part for steps, value in leaves(sent) for part in (*steps, value) if isinstance(part, str)}
    # A result repeats its data as JSON text, and a null there is a value, not a word.
    return [" ".join(text.split()) for text in texts if JUNK.search(text) and not _is_json(text, scene)]


def _is_json(text: str, scene: Scene) -> bool:
    return bool(re.match(r'\s*(\{\s*"|\[\s*[\[{"\dn])', text)) or (text == "null" and scene.data is None)


def _junk_in(found: dict[str, Any], sent: list[str], html: str) -> Iterator[str]:
    text = " ".join(found["text"].split())
    if len(text.split()) >= _SENTENCE_WORDS and text in " ".join(html.split()):
        return
    for match in JUNK.finditer(text):
        word, before, after = match[0], text[: match.start()], text[match.end() :]
        # Data that is shown as JSON has its nulls.
        if word == "null" and (found["isCode"] or re.search(r'":\s?$', before)):
            continue
        if not any(_came_from(source, word, before, after, found) for source in sent):
            yield word


def _came_from(source: str, word: str, before: str, after: str, found: dict[str, Any]) -> bool:
    """Whether the word has the neighbours that it has in a string of the data, as far as both go."""
    if not before and not after:
        around = " ".join(found["around"].split())
        return source == word or (
            word in source and (found["isCode"] or (around != word and around in source and bool(around)))
        )
    for at in re.finditer(re.escape(word), source):
        left = zip(before[::-1][:_NEIGHBOURS], source[: at.start()][::-1], strict=False)
        right = zip(after.rstrip("….")[:_NEIGHBOURS], source[at.end() :], strict=False)
        if all(ours.lower() == theirs.lower() or theirs in "_*`" for ours, theirs in (*left, *right)):
            return True
    return False


RULE = Rule(
    "junk-text",
    judge_cells=judge,
    needs=("junk",),
    after_presses=True,
    advice="Check that the value exists before you format it, and show a dash if it does not.",
)
