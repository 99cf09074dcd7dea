"""Checks one app, or takes its findings from the cache."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from designer.base.errors import DesignerError, Problem
from designer.check.context import Context
from designer.check.findings import Report
from designer.check.judging import NOT_MEASURED, Judge
from designer.check.observation import Observation
from designer.check.pressing import MAX_PRESSES, Exploration, scenario_scenes, starting_scenes
from designer.check.rule import Rule
from designer.check.running.cache import Cache, cache_key
from designer.check.running.cells import AppOutline, AppPlan
from designer.check.running.workers import CellsDone, WorkerPool
from designer.host.scene import STATES_WITH_FIXTURE, Scene
from designer.project.app_files import schema_file
from designer.project.fixtures import FixtureFile

# In characters. Its narrow and its wide cells may then go to different processes.
_LARGE_FIXTURE = 10_000
# A cell with no data counts as this many bytes of data.
_EMPTY_CELL = 1000


@dataclass(frozen=True)
class AppJob:
    app: AppOutline
    rules: Sequence[Rule]
    cache: Cache | None

    @property
    def cells(self) -> int:
        return len(self.app.cells)

    @property
    def effort(self) -> int:
        """A guess, by which the slowest apps are begun first."""
        uses = Counter(file for _, file in self.app.cells)
        return sum(count * (_EMPTY_CELL + _size_of(file)) for file, count in uses.items())

    def run(self, pool: WorkerPool, step: CellsDone) -> Report | Problem:
        """Its findings before the rules have had their last word, or why it cannot be read."""
        rules = [rule for rule in self.rules if rule.wanted(pool.context, self.app.app.name)]
        try:
            return _check(pool, rules, self.app.load(), self.cache, step)
        except DesignerError as error:
            # With no file to blame it is the run that failed, as when the browser does not start.
            if error.problem.file is None:
                raise
            return error.problem


def _size_of(file: FixtureFile | None) -> int:
    with suppress(OSError):
        return file.path.stat().st_size if file else 0
    return 0


@dataclass(frozen=True)
class _SceneBatch:
    """Scenes that are looked at in one browser, where those that are alike share measurements."""

    scenes: Sequence[Scene]
    needs: Collection[str]

    @property
    def cells(self) -> int:
        return len(self.scenes)

    def run(self, pool: WorkerPool, step: CellsDone) -> list[Observation]:
        context = pool.context
        if context.browser is None:
            return []
        pool.start_workers()
        step(0)
        observations = []
        for seen in context.browser.observe(self.scenes, needs=self.needs, context=context):
            observations.append(seen)
            step(len(observations))
        return observations


def _batches(planned: AppPlan, needs: Collection[str]) -> list[_SceneBatch]:
    """One for each fixture, two for a large one, and one for the other states.

    The number of processes has no say in this, so the report is the same for any.
    Somebody else's script may hang or never answer, and is then given up for all its cells at once.
    """
    groups: dict[tuple[str, bool] | None, list[Scene]] = {}
    widths = sorted({scene.cell.width for scene in planned.scenes})
    for scene in planned.scenes:
        is_apart = scene.cell.state in STATES_WITH_FIXTURE and not planned.built.provenance.script
        is_large = scene.fixture is not None and len(scene.fixture.text) > _LARGE_FIXTURE
        is_wide = is_large and scene.cell.width >= widths[len(widths) // 2]
        groups.setdefault((scene.cell.fixture, is_wide) if is_apart else None, []).append(scene)
    by_size = sorted(
        groups.values(), key=lambda scenes: -len(last.text if (last := scenes[-1].fixture) else "")
    )
    return [_SceneBatch(scenes, needs) for scenes in by_size]


def _check(
    pool: WorkerPool, rules: Sequence[Rule], planned: AppPlan, cache: Cache | None, step: CellsDone
) -> Report:
    context = pool.context
    judge = Judge(context, rules)
    key = ""
    if cache and judge.needs_browser:
        schema = schema_file(context.project, planned.app)
        files = [*(schema or ())[:1], *(fixture.path for fixture in planned.fixtures)]
        key = cache_key(context, rules, planned, files)
        if report := cache.get(key):
            return report
    judge.app(planned.built)
    judge.fixtures(planned.app, planned.fixtures, planned.scenes)
    presses = context.depth and any(rule.after_presses and rule.id != "step" for rule in rules)
    needs = judge.needs | ({"controls"} if presses else set())
    # A cell is done once its controls are pressed too, so a third of the progress is kept for that.
    cells = len(planned.scenes)
    kept = cells // 3 if presses else 0
    batches = _batches(planned, needs) if judge.needs_browser else []
    results = pool.share(batches, lambda done: step(done and done - done * kept // cells))
    by_cell = {seen.scene.cell: seen for batch in results for seen in batch}
    observations = [by_cell[scene.cell] for scene in planned.scenes if scene.cell in by_cell]
    judge.cells([seen for seen in observations if seen.exists])
    pressed = _explore(
        context, judge, observations, lambda count: step(cells - kept + kept * count // (MAX_PRESSES + 1))
    )
    judge.pressed_cells(pressed.seen)
    report = Report(
        cells - sum(not seen.exists for seen in observations),
        judge.raw_findings(),
        pressed={planned.app.name: pressed.as_json()} if pressed.presses else {},
    )
    # The visual rule writes its diff pictures as it judges.
    repeat = any(found.cause == NOT_MEASURED or found.rule == "visual" for found in report.findings)
    if cache and key and not repeat and all(map(_is_lasting, [*observations, *pressed.seen])):
        cache.put(key, report)
    return report


def _explore(
    context: Context, judge: Judge, observations: Sequence[Observation], pressed: Callable[[int], None]
) -> Exploration:
    """An app that has hung once is not pressed."""
    scenes, scenarios = starting_scenes(observations), scenario_scenes(observations)
    needs = judge.needs_after_presses
    if (
        needs is None
        or not context.browser
        or not (scenes or scenarios)
        or any(one.stopped for one in observations)
    ):
        return Exploration()
    return context.browser.explore(scenes, scenarios, needs, context, pressed)


def _is_lasting(seen: Observation) -> bool:
    """A hang may have been the machine's fault, and the files beside an app or on its server are not in the key."""
    return not (seen.stopped or seen.scene.app.dev_origin) and not any(
        request.outcome in ("sibling", "missing") for request in seen.requests
    )
