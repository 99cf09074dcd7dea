"""What a model writes for the designer: cases, and a better description of a tool."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from designer.base.errors import DesignerError
from designer.evals.cases import parse_case
from designer.evals.scoring import compare
from designer.evals.tools import ProjectTools
from designer.models.client import Model, ModelError
from designer.models.messages import Json, ToolCall

LEAST_DRAFTED = 20
_MAX_REQUESTS = 8
_DRAFT = """Write {count} test cases for an assistant that has these tools:
{tools}

The start of what each returns:
{samples}

Answer with a JSON list and nothing else. A case has this form:
{{"prompt": "what a user types", "expected": [{{"tool": "NAME", "arguments": {{}}}}]}}

Write as real users do, and never name a tool in a prompt. Give only arguments that the prompt settles.
Cover every tool. Include prompts that need no tool ("expected": []), prompts that need several calls in order,
and follow-ups such as "open the second one". A follow-up also has the turn before it:
"history": [{{"prompt": "what the user typed first", "called": [{{"tool": "NAME", "arguments": {{}}}}]}}]

Do not repeat these prompts: {taken}"""
_DESCRIBE = """An assistant chooses among these tools by their descriptions:
{tools}

It chose wrongly here:
{failures}

Write a better description of the tool {name}, in at most 80 words. Say what it does, then "Use when…", then
"Do not use when…". Describe kinds of request, and do not quote the prompts above.
Answer with JSON and nothing else: {{"description": "…"}}"""


def _lines(values: Sequence[Any]) -> str:
    return "\n".join(json.dumps(value, ensure_ascii=False) for value in values)


def drafts_wanted(tools: ProjectTools) -> int:
    return max(LEAST_DRAFTED, min(3 * len(tools.offered), 60))


def draft_cases(model: Model, tools: ProjectTools, saved: Sequence[Any]) -> list[Json]:
    """Those that repeat a prompt, or name a tool or an argument that does not exist, are dropped."""
    taken = [str(entry.get("prompt")).casefold() for entry in saved if isinstance(entry, dict)]
    samples = {
        name: tools.text_for_model(tools.sample_result(ToolCall(name, {})))[:400] for name in tools.apps
    }
    about = {"tools": _lines(list(tools.offered.values())), "samples": _lines(list(samples.items()))}
    drafted: list[Json] = []
    for _ in range(_MAX_REQUESTS):
        if len(drafted) >= drafts_wanted(tools):
            break
        try:
            entries = model.ask_for_json(
                _DRAFT.format(count=LEAST_DRAFTED, taken=taken[-100:], **about), list
            )
        except ModelError:
            if drafted:
                break
            raise
        for entry in entries:
            with suppress(DesignerError):
                case = parse_case(entry, tools)
                if case.prompt.casefold() not in taken and all(_fits(one, tools) for one in case.expected):
                    taken.append(case.prompt.casefold())
                    drafted.append(entry | {"written_by": f"model: {model.name}"})
    return drafted


def _fits(call: ToolCall, tools: ProjectTools) -> bool:
    return all(name in tools.offered[call.tool]["parameters"]["properties"] for name in call.arguments)


def propose_description(
    model: Model, tools: ProjectTools, name: str, report: Json, run: Callable[[ProjectTools], Json]
) -> Json:
    """`run` scores all of the cases again, since one tool's description can take calls from another."""
    failures = [
        {key: case[key] for key in ("prompt", "expected", "called")}
        for case in report["cases"]
        if case["passed"] is False and any(one["tool"] == name for one in case["expected"] + case["called"])
    ]
    listed = _lines(list(tools.offered.values()))
    request = _DESCRIBE.format(tools=listed, failures=_lines(failures[:20]) or "(nowhere yet)", name=name)
    description = model.ask_for_json(request, dict).get("description")
    if not isinstance(description, str) or not description.strip():
        raise ModelError("malformed reply", "the model wrote no description")
    changed, description = copy(tools), " ".join(description.split())
    changed.offered = tools.offered | {name: tools.offered[name] | {"description": description}}
    after = run(changed)
    return {
        "tool": name,
        "description": description,
        "change": compare(after, report),
        "not_scored": after["not_scored"],
    }


def is_improvement(proposal: Json) -> bool:
    change = proposal["change"]
    return bool(change) and not proposal["not_scored"] and len(change["better"]) > len(change["worse"])
