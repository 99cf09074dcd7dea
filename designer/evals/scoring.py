"""Runs cases on a model, and adds up what it got right."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from designer.base.errors import DesignerError
from designer.evals.cases import Case
from designer.evals.tools import ProjectTools
from designer.evals.turns import Turn, play_turn
from designer.models.client import Model, ModelError
from designer.models.messages import Json
from designer.project.replies import contains
from designer.project.results import BLOCK_START, app_data
from designer.project.schema import violations

SCORES = {
    "tool_correctness": "Right tools",
    "argument_correctness": "Right tools and arguments",
    "app_data_parsed": "APP_DATA parsed",
    "app_data_valid": "APP_DATA fits the schema",
}
_MAX_FAULTS_IN_A_ROW = 5


@dataclass(frozen=True)
class Trial:
    """One run of one case. With an `error`, it has no verdicts."""

    turn: Turn
    # By the keys of SCORES.
    verdicts: dict[str, bool]
    app_data_fault: str = ""
    error: ModelError | None = None

    @property
    def passed(self) -> bool | None:
        return None if self.error else all(self.verdicts.values())


def evaluate(
    model: Model,
    tools: ProjectTools,
    cases: Sequence[Case],
    repeats: int = 1,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Json:
    """The report."""
    trials: list[Trial] = []
    for case in [*cases] * repeats:
        on_progress(len(trials), len(cases) * repeats)
        if sum(bool(one.error) for one in trials[-_MAX_FAULTS_IN_A_ROW:]) == _MAX_FAULTS_IN_A_ROW:
            stop = ModelError("not run", f"the model failed {_MAX_FAULTS_IN_A_ROW} times in a row")
            trials.append(Trial(Turn(case.prompt), {}, error=stop))
            continue
        trials.append(_try(model, tools, case))
        if (error := trials[0].error) and error.is_setup_fault:
            raise error
    by_case = [(case, trials[at :: len(cases)]) for at, case in enumerate(cases)]
    runs = [trials[start : start + len(cases)] for start in range(0, len(trials), len(cases))]
    confused = Counter(pair for case, own in by_case for one in own for pair in _confusions(case, one))
    return {
        "model": model.name,
        **_scores([own for _, own in by_case]),
        "runs": [_scores([[one] for one in run]) for run in runs],
        "not_scored": dict(Counter(one.error.kind for one in trials if one.error)),
        "confusions": [
            {"expected": wanted, "called": called, "count": count}
            for (wanted, called), count in confused.most_common()
        ],
        "cases": [_case_report(case, own) for case, own in by_case],
    }


def _try(model: Model, tools: ProjectTools, case: Case) -> Trial:
    turn = Turn(case.prompt, case.context)
    try:
        play_turn(model, tools, turn, case.history, least_calls=len(case.expected))
        if turn.cut_short and (tools.uses_app_data or len(turn.calls) < max(1, len(case.expected))):
            raise ModelError("cut short", "the reply was stopped before its end")
    except ModelError as error:
        return Trial(turn, {}, error=error)
    right = [call.tool for call in turn.calls] == [call.tool for call in case.expected]
    pairs = zip(turn.calls, case.expected, strict=False)
    verdicts = {
        "tool_correctness": right,
        "argument_correctness": right and all(contains(made.arguments, one.arguments) for made, one in pairs),
    }
    block, fault = _judge_app_data(tools, case, turn) if tools.uses_app_data else ({}, "")
    return Trial(turn, verdicts | block, fault)


def _judge_app_data(tools: ProjectTools, case: Case, turn: Turn) -> tuple[dict[str, bool], str]:
    """The block is for the last app whose tool was called, or else should have been."""
    apps = [tools.apps[call.tool] for call in (*case.expected, *turn.calls) if call.tool in tools.apps]
    if not apps and BLOCK_START not in turn.answer:
        return {}, ""
    try:
        if BLOCK_START not in turn.answer:
            raise DesignerError("the answer has no APP_DATA block")
        data = app_data(turn.answer, tools.project.root)
    except DesignerError as error:
        return {"app_data_parsed": False, "app_data_valid": False}, error.problem.cause
    schema = apps[-1].contract(tools.project) if apps else None
    faults = [f"{one.path}: {one.message}" for one in violations(schema, data)] if schema else []
    return {"app_data_parsed": True, "app_data_valid": not faults}, "; ".join(faults[:3])


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _scores(by_case: Sequence[Sequence[Trial]]) -> Json:
    """Each case weighs the same, however many of its runs could be scored."""
    return {key: _mean(_mean(one.verdicts.get(key) for one in own) for own in by_case) for key in SCORES}


def _confusions(case: Case, trial: Trial) -> Iterable[tuple[str | None, str | None]]:
    """Lined up first, so that one missing call does not shift the blame to the rest of a chain."""
    wanted, called = [one.tool for one in case.expected], [one.tool for one in trial.turn.calls]
    for change, start, end, other_start, other_end in SequenceMatcher(None, wanted, called).get_opcodes():
        if change != "equal" and not trial.error:
            yield from zip_longest(wanted[start:end], called[other_start:other_end])


def _case_report(case: Case, trials: Sequence[Trial]) -> Json:
    """It shows a run that failed, where there is one."""
    shown = min(trials, key=lambda one: (False, True, None).index(one.passed))
    asked = repr((case.prompt, case.expected, case.history, case.context))
    return {
        "id": hashlib.sha256(asked.encode()).hexdigest()[:12],
        "prompt": case.prompt,
        "expected": [call.as_json() for call in case.expected],
        "called": [call.as_json() for call in shown.turn.calls],
        "answer": shown.turn.answer,
        "passed": shown.passed,
        "pass_rate": _mean(one.passed for one in trials),
        **_scores([trials]),
        "app_data_fault": shown.app_data_fault or None,
        "error": next((str(one.error) for one in trials if one.error), None),
        "written_by": case.written_by or None,
    }


def compare(report: Json, earlier: Json) -> Json | None:
    """On the cases that both runs scored, so that adding a case does not look like a change."""
    before = {case["id"]: case for case in earlier["cases"] if case["passed"] is not None}
    pairs = [
        (before[new["id"]], new)
        for new in report["cases"]
        if new["id"] in before and new["passed"] is not None
    ]
    if not pairs:
        return None
    return {
        "model": str(earlier["model"]),
        "cases": len(pairs),
        "before": {key: _mean(old[key] for old, _ in pairs) for key in SCORES},
        "after": {key: _mean(new[key] for _, new in pairs) for key in SCORES},
        "better": [new["prompt"] for old, new in pairs if new["pass_rate"] > old["pass_rate"]],
        "worse": [new["prompt"] for old, new in pairs if new["pass_rate"] < old["pass_rate"]],
    }
