"""A small schema of what an app reads. Only the way to its records is required."""

from collections.abc import Iterable
from typing import Any

from designer.infer.paths import EACH, Items, PathStep, Steps, paths_in, read_one
from designer.infer.plan import Plan
from designer.project.schema import DIALECT, JSON_TYPES

Tree = dict[PathStep, "Tree"]


def schema_for(data: Any, plan: Plan, subject: Steps) -> dict[str, Any]:
    paths: list[Steps] = []
    for records, fields in plan.lists:
        paths.append(records.steps)
        crosses = any(isinstance(step, Items) for step in records.steps)
        if crosses or isinstance(read_one(data, records.steps), list):
            item = records.steps if crosses else (*records.steps, EACH)
            paths += [(*item, *field.leaf.steps) for field in fields]
    record = next(iter(paths_in(plan.mapping.get("record") or plan.mapping.get("values", ""))), subject)
    paths += [(*record, *field.leaf.steps) for field in plan.shown]
    alone = len(plan.lists) == 1 and not plan.shown
    schema = _described([data], _tree(paths), plan.lists[0][0].steps if alone else ())
    schema["type"] = JSON_TYPES[type(data)]
    # Any field may be missing, but data with none of them is for another app. A row sends its record bare.
    keys = dict.fromkeys([*schema.get("properties", ()), *(field.leaf.steps[0] for field in plan.shown)])
    if not alone and len(keys) > 1 and isinstance(data, dict):
        schema["anyOf"] = [{"required": [key]} for key in list(keys)[:6]]
    return {"$schema": DIALECT, **schema}


def _tree(paths: Iterable[Steps]) -> Tree:
    tree: Tree = {}
    for steps in paths:
        branch = tree
        for step in steps:
            branch = branch.setdefault(step, {})
    return tree


def _described(values: list[Any], tree: Tree, needed: Steps) -> dict[str, Any]:
    types = sorted({JSON_TYPES[type(value)] for value in values if value is not None})
    schema: dict[str, Any] = {"type": [*types, "null"]} if types else {}
    for step, branch in tree.items():
        onward = needed[1:] if needed[:1] == (step,) and isinstance(step, str) else ()
        if isinstance(step, str):
            members = [value[step] for value in values if isinstance(value, dict) and step in value]
            schema.setdefault("properties", {})[step] = _described(members, branch, onward)
            if needed[:1] == (step,):
                schema["required"] = [step]
        elif step is EACH:
            items = [item for value in values if isinstance(value, list) for item in value]
            schema["items"] = _described(items, branch, ())
    return schema
