"""A run's report as text and for DeepEval, and the last run, which is kept to compare with."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from designer.base.files import read_text
from designer.base.parsing import parse_json, pretty_json
from designer.evals.scoring import SCORES, compare
from designer.live.output import printable
from designer.models.client import WRONG_SHAPE
from designer.models.messages import Json
from designer.project.edits import write_files
from designer.project.model import Project

LAST_RUN_FILE = "evals/last-run.json"


def since_last_run(project: Project, report: Json) -> Json | None:
    """A record that is missing or damaged is no reason to lose this run."""
    with suppress(*WRONG_SHAPE):
        return compare(report, parse_json(read_text(project.root / LAST_RUN_FILE, project.root)))
    return None


def keep_run(project: Project, report: Json) -> None:
    cases = [{key: case[key] for key in ("id", "passed", "pass_rate", *SCORES)} for case in report["cases"]]
    write_files(
        {project.root / LAST_RUN_FILE: pretty_json({"model": report["model"], "cases": cases})}, project.root
    )


def for_deepeval(cases: Sequence[Json]) -> str:
    """Test cases where they have been run, and otherwise goldens."""

    def tools(calls: Sequence[Json]) -> list[Json]:
        return [{"name": call["tool"], "input_parameters": call["arguments"]} for call in calls]

    return pretty_json(
        [
            {"input": case["prompt"], "expected_tools": tools(case["expected"])}
            | (
                {"actual_output": case["answer"], "tools_called": tools(case["called"])}
                if "called" in case
                else {}
            )
            for case in cases
            if case.get("passed", True) is not None
        ]
    )


def percent(share: float | None) -> str:
    """Cut, never rounded, so that a score does not seem to reach what it has not."""
    return "–" if share is None else f"{round(share * 1000, 6) // 1 / 10:g}%"


def as_text(report: Json) -> str:
    parts = [_failures(report), _confusions(report), _totals(report)]
    if last := report.get("last_run"):
        parts.append(
            _change(f"Since the last run ({last['model']}), on the {last['cases']} cases in both", last)
        )
    if proposal := report.get("proposal"):
        parts.append(iter([f"Proposed for {proposal['tool']}", f"  {proposal['description']}"]))
        parts += [_change("With that description", proposal["change"])] if proposal["change"] else []
    blocks = ("\n".join(printable(line.replace("\n", " ")) for line in part) for part in parts)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _calls(calls: Sequence[Json]) -> str:
    written = (f"{one['tool']} {json.dumps(one['arguments'], ensure_ascii=False)}" for one in calls)
    return ", then ".join(one.removesuffix(" {}") for one in written) or "no tool"


def _failures(report: Json) -> Iterator[str]:
    for case in report["cases"]:
        if case["passed"] is False:
            sometimes = f" (passes {percent(case['pass_rate'])} of runs)" if case["pass_rate"] else ""
            yield f"Failed: {case['prompt']}{sometimes}"
            yield f"  expected  {_calls(case['expected'])}"
            yield f"  called    {_calls(case['called'])}"
            if case["app_data_fault"]:
                yield f"  APP_DATA  {case['app_data_fault']}"
        if case["error"]:
            yield f"{'Not scored' if case['passed'] is None else 'Not scored in every run'}: {case['prompt']}"
            yield f"  {case['error']}"


def _confusions(report: Json) -> Iterator[str]:
    if report["confusions"]:
        yield "Confused"
    for one in report["confusions"]:
        yield f"  {one['count']} × {one['called'] or 'no tool'} in place of {one['expected'] or 'no tool'}"


def _totals(report: Json) -> Iterator[str]:
    cases, runs = report["cases"], report["runs"]
    passed, scored = (sum(case["passed"] in kinds for case in cases) for kinds in ((True,), (True, False)))
    yield f"{report['model']} passed {passed} of {scored} cases" + (
        f" in all {len(runs)} runs" if runs[1:] else ""
    )
    for key, title in SCORES.items():
        if each := [run[key] for run in runs if run[key] is not None]:
            spread = f"  (from {percent(min(each))} to {percent(max(each))})" if each[1:] else ""
            yield f"  {title:26} {percent(report[key])}{spread}"
    if faults := report["not_scored"]:
        yield "  Left out of the scores: " + ", ".join(f"{count} × {kind}" for kind, count in faults.items())
    if drafted := sum(bool(case["written_by"]) for case in cases):
        yield f"  Model-written cases: {drafted} of {len(cases)}"


def _change(heading: str, change: Json) -> Iterator[str]:
    yield heading
    for key, title in SCORES.items():
        if change["after"][key] is not None:
            yield f"  {title:26} {percent(change['before'][key])} before, {percent(change['after'][key])} after"
    for kind in ("better", "worse"):
        yield from (f"  {kind.capitalize()}: {prompt}" for prompt in change[kind])
