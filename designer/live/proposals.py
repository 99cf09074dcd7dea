"""New apps from a server's tools, from a saved tools list, or from an analysis."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.limits import MAX_APPS
from designer.base.parsing import parse_json, pretty_json
from designer.host.records import table
from designer.infer import Sample, new_app_files, sample_from_schema, suggest_template
from designer.live.analysis import Candidate, candidates_in, template_for
from designer.live.names import kebab_name, unused_name
from designer.live.tools import Json, Tool
from designer.project.model import Project
from designer.project.scaffold import DEFAULT_TEMPLATE, app_files, title_of
from designer.project.templates import load_template, template_names

_READS = re.compile(r"(get|list|show|fetch|read|view|retrieve)-(?=.)")
_WRITES = re.compile(r"(^|-)(create|add|new|update|edit|set|submit|send|post|save|book)(-|$)")


@dataclass(frozen=True)
class Proposal:
    name: str
    template: str
    # What the choice rests on, in words.
    basis: str
    settings: Mapping[str, Any]
    # None means the template's own sample data.
    sample: Sample | None = None
    # Why it is not offered by default.
    objection: str = ""

    def is_called(self, name: str) -> bool:
        known = dict(self.settings)
        return name in (
            self.name,
            table(known, "tool").get("name"),
            table(known, "options").get("submit_tool"),
        )

    def files(self, project: Project) -> dict[Path, str]:
        declared, settings = load_template(self.template).options, dict(self.settings)
        options = table(settings, "options")
        # Where the designer has chosen another template for a form, the app shows the tool instead.
        if options and "submit_tool" not in declared:
            settings["tool"] = table(settings, "tool") | {"name": options["submit_tool"]}
            options = settings["options"] = {}
        if self.sample:
            files = new_app_files(project, self.name, self.sample, self.template, settings=settings)
        else:
            links = {key: option.default for key, option in declared.items() if option.type == "app"}
            unlinked = {key: "" for key, target in links.items() if target and not project.find(target)}
            files = app_files(
                project.root, self.name, self.template, settings | {"options": unlinked | options}
            )
        if tool := options.get("submit_tool"):
            reply = {"tool": tool, "result": {"saved": True}}
            files[project.root / "apps" / self.name / "replies.json"] = pretty_json({"replies": [reply]})
        return files


def read_proposals(project: Project, file: Path) -> list[Proposal]:
    text = read_text(file)
    is_json = file.suffix.lower() == ".json" or re.match(r'\s*(\{\s*"|\[\s*\{)', text)
    sources = _tools_in(text, file) if is_json else candidates_in(text)
    if not sources:
        raise DesignerError(
            'this is no tools list in JSON, and it has no table or list under a heading "App Candidates"',
            file,
        )
    if len(sources) > MAX_APPS:
        raise DesignerError(f"this names {len(sources)} apps, and the limit is {MAX_APPS}", file)
    proposals: list[Proposal] = []
    for source in sources:
        taken = [proposal.name for proposal in proposals]
        proposals.append(
            tool_proposal(project, source, None, taken)
            if isinstance(source, Tool)
            else _candidate_proposal(project, source, taken)
        )
    return proposals


def read_tools(file: Path) -> list[Tool]:
    return _tools_in(read_text(file), file)


def _tools_in(text: str, file: Path) -> list[Tool]:
    """The answer to `tools/list`, with or without its envelope, or the bare list, or one tool."""
    # Half of a surrogate pair, left where a description was cut short, cannot be written to app.toml.
    value = json.loads(json.dumps(parse_json(text, file), ensure_ascii=False).encode(errors="replace"))
    value = table(value, "result") or value
    listed = value.get("tools", [value]) if isinstance(value, dict) else value
    if not (listed and isinstance(listed, list)) or not all(
        type(table(one).get("name")) is str for one in listed
    ):
        raise DesignerError('this is no tools list: it needs {"tools": [...]}, each tool with a "name"', file)
    return [Tool(one) for one in listed]


def tool_proposal(
    project: Project, tool: Tool, result: Sample | None = None, taken: list[str] | None = None
) -> Proposal:
    """From a result where there is one, else from the tool's schemas, else from its name."""
    words = kebab_name(tool.name)
    name = unused_name(
        _READS.sub("", words, count=1) if _READS.match(words) else words, _names(project, taken)
    )
    binding = {
        "name": tool.name,
        "description": tool.description,
        "input_schema": _for_toml(tool.input_schema),
    }
    settings: Json = {"title": tool.title or title_of(name), "tool": {k: v for k, v in binding.items() if v}}
    bound = next(
        (app.name for app in project.apps if tool.name in (app.tool, app.options.get("submit_tool"))), None
    )
    objection = (
        f"{bound} shows this tool" if bound else "the server has an app for it" if tool.resource_uri else ""
    )

    sample, basis = result, "its result"
    if not result and _WRITES.search(words) and (sample := _made_up(tool.input_schema, is_input=True)):
        # The form has a tool of its own, which opens it. This one is where it submits.
        settings = {"title": settings["title"], "options": {"submit_tool": tool.name}}
        return Proposal(name, "form", "its input schema", settings, sample, objection)
    if not result:
        sample, basis = _made_up(tool.output_schema, is_input=False), "its output schema"
    if sample:
        return Proposal(name, suggest_template(sample), basis, settings, sample, objection)
    template = template_for(words) or ("detail" if re.match(r"get-.*[^s]$", words) else None)
    return Proposal(name, _shipped(template), "its name, with sample data", settings, None, objection)


def _made_up(schema: Json, *, is_input: bool) -> Sample | None:
    with suppress(DesignerError):
        return sample_from_schema(schema, is_input=is_input)
    return None


def _candidate_proposal(project: Project, candidate: Candidate, taken: list[str]) -> Proposal:
    name, template = unused_name(kebab_name(candidate.name), taken), _shipped(candidate.template)
    binding = {"description": candidate.purpose} if candidate.purpose else {}
    settings: Json = {"title": candidate.name if " " in candidate.name else title_of(name), "tool": binding}
    if candidate.tool and template == "form":
        settings["options"] = {"submit_tool": candidate.tool}
    elif candidate.tool:
        binding["name"] = candidate.tool
    if candidate.template is None:
        basis = f"a guess, as no template is like “{candidate.kind or candidate.name}”"
    else:
        basis = f"the type “{candidate.kind}”" if template_for(candidate.kind) else "its name"
    exists = unused_name(name, _names(project, [])) != name
    return Proposal(name, template, basis, settings, None, "the project has this app" if exists else "")


def _names(project: Project, taken: list[str] | None) -> list[str]:
    return [*(folder.name for folder in (project.root / "apps").glob("*")), *(taken or ())]


def _shipped(template: str | None) -> str:
    return template if template and template in template_names() else DEFAULT_TEMPLATE


def _for_toml(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _for_toml(item) for key, item in value.items() if item is not None and key != "$schema"}
    return [_for_toml(item) for item in value if item is not None] if isinstance(value, list) else value
