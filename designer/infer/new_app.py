"""The files of a new app that shows the designer's own data."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.parsing import pretty_json
from designer.infer.compose import Composition
from designer.infer.contract import schema_for
from designer.infer.mappings import plan_for
from designer.infer.plan import Plan
from designer.infer.sample import Sample, sample_of
from designer.infer.shape import Shape
from designer.infer.suggest import native_template, suggest_template
from designer.project.fixtures import Fixture
from designer.project.model import Project
from designer.project.scaffold import app_files, title_of
from designer.project.schema import Schema, violations
from designer.project.templates import LAYOUT_FILE, LAYOUT_TEMPLATE, Template, load_template

# The schema is inlined in the app, whose size has a limit.
_MAX_KEPT_SCHEMA = 1500
_ORIGIN = re.compile(r"https?://[a-z\d]+([.-]+[a-z\d]+)*(:\d{1,5})?(?=[/?#]|$)", re.IGNORECASE | re.ASCII)
_MOST_DOMAINS = 20


def new_app_files(
    project: Project,
    name: str,
    sample: Sample | Fixture,
    template: str | None = None,
    *,
    tool: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> dict[Path, str]:
    """`settings` are further keys of app.toml, such as `{"tool": {"description": …}}`; tables are merged."""
    sample = sample_of(sample) if isinstance(sample, Fixture) else sample
    shape = Shape(sample.data, sample.units)
    chosen = load_template(template or suggest_template(sample, shape))
    text, plan, schema = sample.text, Plan(), None
    tool = tool or sample.tool
    binding = {"tool": {"name": tool}} if tool else {}
    if chosen.name == LAYOUT_TEMPLATE:
        return _layout_files(project, name, sample, shape, _merged(binding, settings))
    if chosen.name == "form" and sample.schema:
        text = pretty_json({"inputSchema": sample.schema})
        plan.options |= {"submit_tool": tool} if tool and sample.wants_form else {}
    elif chosen.name != native_template(sample.data):
        plan = plan_for(chosen.name, shape) if chosen.slots else plan
        if plan.lists or plan.shown:
            schema = pretty_json(_kept_schema(sample) or schema_for(sample.data, plan, shape.subject))
        else:
            _require_fit(chosen, sample)

    links = {key: option.default for key, option in chosen.options.items() if option.type == "app"}
    unlinked = {key: "" for key, target in links.items() if target and not project.find(target)}
    wanted = (_empty_texts(name, shape) if plan.mapping else {}) | plan.options
    options = unlinked | {key: value for key, value in wanted.items() if key in chosen.options}
    fields = [*plan.shown, *(one for _, listed in plan.lists for one in listed)]
    pictures = [value for one in fields if one.format == "image" for value in one.leaf.values]
    own = {"options": options, "mapping": plan.mapping} | binding | picture_settings(pictures)
    return app_files(
        project.root, name, chosen.name, _merged(own, settings), schema=schema, fixtures={"default": text}
    )


def _layout_files(
    project: Project, name: str, sample: Sample, shape: Shape, settings: Mapping[str, Any]
) -> dict[Path, str]:
    """It needs no schema.json, since its schema follows from what it reads."""
    parts = Composition(shape)
    layout = parts.layout(str(settings.get("title") or title_of(name)))
    own = _merged(picture_settings(parts.picture_addresses), settings)
    schema = pretty_json(kept) if (kept := _kept_schema(sample)) else None
    files = app_files(
        project.root, name, LAYOUT_TEMPLATE, own, schema=schema, fixtures={"default": sample.text}
    )
    return files | {project.root / "apps" / name / LAYOUT_FILE: pretty_json(layout)}


def _merged(own: Mapping[str, Any], settings: Mapping[str, Any] | None) -> dict[str, Any]:
    return dict(own) | {
        key: own.get(key, {}) | dict(value) if isinstance(value, Mapping) else value
        for key, value in (settings or {}).items()
    }


def picture_settings(addresses: Iterable[Any]) -> dict[str, Any]:
    """A host loads no picture from a domain that the app does not declare."""
    origins = (_ORIGIN.match(address) for address in addresses if isinstance(address, str))
    domains = list(dict.fromkeys(origin[0].lower() for origin in origins if origin))[:_MOST_DOMAINS]
    return {"resource": {"csp": {"resourceDomains": domains}}} if domains else {}


def _empty_texts(name: str, shape: Shape) -> dict[str, str]:
    """The template's own speak of customers and sales."""
    subject = shape.is_list and shape.records and shape.records.name.endswith("s") and shape.records.name
    return {
        "empty_title": f"No {subject} to show" if subject else "Nothing to show yet",
        "empty_prompt": f"Ask in the chat, for example “Show the {subject or title_of(name).lower()}.”",
    }


def _require_fit(template: Template, sample: Sample) -> None:
    """With nothing to map, the template must take the data as it is."""
    text = read_text(path := template.folder / "schema.json")
    if template.standalone or violations(Schema(path, text, json.loads(text)), sample.data):
        raise DesignerError(
            f"the {template.name} template finds nothing to show in this data. "
            f"The {suggest_template(sample)} template suits it better"
        )


def _kept_schema(sample: Sample) -> Mapping[str, Any] | None:
    """The designer's own schema is the better contract, if it is small and the made-up data fits it."""
    text = json.dumps(sample.schema, separators=(",", ":"))
    if sample.schema is None or len(text) > _MAX_KEPT_SCHEMA:
        return None
    try:
        return None if violations(Schema(Path(), text, sample.schema), sample.data) else sample.schema
    except DesignerError:
        return None
