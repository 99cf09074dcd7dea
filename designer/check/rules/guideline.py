"""A rule of the directory that `check --ready` names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.check.context import Context
from designer.check.findings import Fault
from designer.check.guidelines.catalogue import guidelines_of
from designer.check.observation import Observation
from designer.check.rule import Rule
from designer.host.scene import Scene


def _directory(context: Context) -> str:
    return context.selection.ready if context.selection else ""


def judge(context: Context, observations: Sequence[Observation]) -> Iterator[Fault]:
    # Imported here because most runs do without them.
    from designer.check.guidelines.page import page_breaches
    from designer.check.guidelines.server import server_breaches

    directory = _directory(context)
    fed: dict[str, Scene] = {}
    for seen in observations:
        if seen.scene.cell.state == "data":
            fed.setdefault(seen.scene.cell.fixture, seen.scene)
    scenes = list(fed.values()) or [observations[0].scene]
    # A page of its own is in no directory.
    if not directory or scenes[0].app.provenance.is_page:
        return
    guidelines = {one.id: one for one in guidelines_of(directory)}
    breaches = [*server_breaches(context.project, scenes, directory)]
    breaches += page_breaches(context, scenes, directory) if fed else ()
    for breach in breaches:
        if (guideline := guidelines.get(breach.guideline)) and guideline.severity:
            yield Fault(
                breach.message,
                breach.severity or guideline.severity,
                {"guideline": guideline.id, "directory": directory, "source": guideline.source}
                | ({"device": breach.device} if breach.device else {}),
                breach.selector,
                f"{guideline.id} {breach.cause}".strip(),
                breach.where,
                guideline.advice,
            )


def _other_apps(context: Context, _app: str) -> list[Path]:
    """Which tools are theirs decides which are this app's to describe."""
    return [app.path / "app.toml" for app in context.project.apps if not app.plain]


RULE = Rule(
    "guideline",
    judge_cells=judge,
    wanted=lambda context, _: bool(_directory(context)),
    reads=_other_apps,
    advice="Follow the directory's guideline.",
)
