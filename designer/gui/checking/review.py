"""Judges what is on the board with the rules of `check`, and words the notes on its panes."""

from collections.abc import Sequence
from dataclasses import dataclass

from designer.base.errors import DesignerError, Problem
from designer.builder.config import misspelt_options
from designer.check.findings import Finding
from designer.check.judging import Judge
from designer.check.observation import Observation
from designer.check.rule import all_rules
from designer.check.waivers import apply_waivers, load_waivers
from designer.gui.checking.sentences import sentence_for
from designer.gui.model.content import Content
from designer.host.preset import LOCALBOSSES
from designer.host.scene import STATES_WITH_FIXTURE, Scene
from designer.project.customise import misspelt_blocks
from designer.theme.model import SCHEMES
from designer.web.preview.board import Note

_UNHEARD = (
    "Nothing changed when the data was sent. LocalBosses sends it once, as the page loads, "
    "so the app must be listening by then, or poll."
)


@dataclass(frozen=True)
class FileReview:
    findings: tuple[Finding, ...] = ()
    problems: tuple[Problem, ...] = ()


def review_files(content: Content, scenes: Sequence[Scene]) -> FileReview:
    """The rules that need no browser. A large fixture takes a while, so this runs on a worker thread."""
    judge = Judge(content.project, all_rules())
    slips: list[Problem] = []
    if content.theme:
        judge.theme(content.theme, SCHEMES)
    if content.app and content.built:
        judge.app(content.built)
        try:
            slips = misspelt_options(content.project, content.app)
            slips += misspelt_blocks(content.project, content.app)
            judge.fixtures(content.app, filter(None, (content.fixture, content.empty_fixture)), scenes)
        except DesignerError as error:
            slips = [error.problem]
    return FileReview(judge.findings(), tuple(slips))


def review_panes(content: Content, observations: Sequence[Observation]) -> tuple[Finding, ...]:
    judge = Judge(content.project, all_rules())
    for seen in observations:
        judge.cell(seen)
    return judge.findings()


def counted_notes(seen: Observation, findings: Sequence[Finding]) -> list[Note]:
    """These only count in the pane's badge, so a check that ends does not move the panes."""
    return [
        Note("error" if finding.severity == "error" else "warning", sentence_for(finding), quiet=True)
        for finding in findings
        if seen.scene.cell in finding.where
    ]


def unwaived(content: Content, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    try:
        return tuple(apply_waivers(load_waivers(content.project), findings)[0])
    except DesignerError:
        # The check names what is wrong with a waiver.
        return tuple(findings)


def notes_for(
    content: Content, seen: Observation, findings: Sequence[Finding], shows_last_good: bool
) -> list[Note]:
    cell = seen.scene.cell
    notes = [
        Note("error" if finding.severity == "error" else "warning", finding.message)
        for finding in findings
        if cell in finding.where
    ]
    if shows_last_good:
        notes.append(Note("info", "Showing the last version that ran without an error."))
    if not seen.exists:
        notes.append(Note("info", "LocalBosses has no error message, so this app has no error state."))
    elif (
        cell.state in STATES_WITH_FIXTURE
        and not (content.fixture_names or content.fixture)
        and seen.reads_data
    ):
        place = (
            f"{cell.app}.json beside it"
            if seen.scene.app.provenance.is_foreign
            else "fixtures/default.json in its folder"
        )
        notes.append(Note("info", f"This app has no sample data. Save some as {place}."))
    elif seen.ignored_updating and seen.connected:
        notes.append(Note("info", "This app has no updating state."))
    elif (
        not notes
        and cell.state == "data"
        and seen.protocol == LOCALBOSSES
        and seen.reads_data
        and seen.unchanged_since_load
    ):
        notes.append(Note("info", _UNHEARD))
    if seen.blank and not notes:
        notes.append(Note("info", f"The app draws nothing in the {cell.state} state. No error was raised."))
    if seen.black_on_dark:
        notes.append(
            Note("info", "This page has black text and no background of its own. Press D for light.")
        )
    return notes
