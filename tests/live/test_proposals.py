import json
from dataclasses import replace

import pytest

from designer.base.errors import DesignerError
from designer.builder.build import build_app
from designer.live.analysis import candidates_in, template_for
from designer.live.drift import drift_of
from designer.live.names import kebab_name
from designer.live.proposals import read_proposals, tool_proposal
from designer.live.tools import Tool
from designer.project.load import load_project
from designer.project.scaffold import new_app_folder, write_app
from tests.support.command import run


def record(required=(), **fields):
    properties = {name: {"type": kind} if isinstance(kind, str) else kind for name, kind in fields.items()}
    return {"type": "object", "properties": properties, "required": list(required)}


def listing(item):
    return record(["invoices"], invoices={"type": "array", "items": {"$ref": "#/$defs/one"}}) | {
        "$defs": {"one": item}
    }


INVOICE = record(["number", "total"], number="string", total="number", status="string")
TOOLS = [
    {
        "name": "list_invoices",
        "inputSchema": record(page={"default": None}),
        "outputSchema": listing(INVOICE),
    },
    {"name": "createInvoice", "inputSchema": record(["customer"], customer="string", total="number")},
    {"name": "get_customer", "description": "Cut in an emoji \ud83d", "inputSchema": record()},
    {"name": "../show-map", "inputSchema": record(), "_meta": {"ui": {"resourceUri": "ui://map"}}},
]


@pytest.mark.parametrize(
    ("written", "template"),
    [
        ("Data Grid", "grid"),
        ("data-grid", "grid"),
        ("Detail Card", "detail"),
        ("Form / Wizard", "form"),
        ("Interactive Data Grid", "explorer"),
        ("Kanban board", "pipeline"),
        ("Pipeline/Funnel", "pipeline"),
        ("Analytics Dashboard", "analytics"),
        ("Bar chart", "analytics"),
        ("Activity feed", "timeline"),
        ("Calendar View", "calendar"),
        ("List with search", "grid"),
        ("Hologram", None),
    ],
)
def test_types_are_read_loosely(written, template):
    assert template_for(written) == template


@pytest.mark.parametrize(
    "section",
    [
        "| # | App ID | App Type | Tools\n--|--|--|--\n1 | `people` | Data Grid | list_people\n2 | **person** | Detail Card |",
        "### Grids\n\nName | Type\n---|---\npeople | Table\n\n### Cards\n\nName | Type\n---|---\nperson | Card",
        "- **people** (Data Grid): an overview of all\n- `person` — Detail Card — one of them",
        "1. people: data grid\n2. person - detail",
        "1. people (Table) - All of them. Tools: `list_people`\n2. person (type: Detail Card)",
        "- people\n  - Type: Data Grid\n- person\n  - **Type:** Detail Card",
        "### 1. people\n\n- **Type:** Data Grid\n- Data: a list\n\n### 2. person\n\n**Type:** Detail Card",
        "### people (Data Grid)\n\n- Shows all of them\n\n### person (Detail Card)\n\n- Shows one",
        "### Data Grid Apps\n- **people** — Everyone we know\n\n### Detail Card Apps\n- **person** — One of them",
    ],
)
def test_candidates_come_from_tables_lists_and_headings(section):
    text = f"# API\n\n| Name | Type |\n|--|--|\n| id | form |\n\n## 7. App Candidates\n\n{section}\n\n## Risks\n\n- limits: log\n"
    assert [(one.name, one.template) for one in candidates_in(text)] == [
        ("people", "grid"),
        ("person", "detail"),
    ]


def test_a_tools_list_becomes_bound_apps_once(project_dir, tmp_path):
    (saved := tmp_path / "tools.json").write_text(json.dumps({"jsonrpc": "2.0", "result": {"tools": TOOLS}}))
    assert "the server has an app" in run("add-from", project_dir, saved).stderr
    project = load_project(project_dir)
    made = {app.name: app for app in project.apps if app.name not in ("dashboard", "grid")}
    assert made.keys() == {"invoices", "create-invoice", "customer"}
    assert made["invoices"].tool == "list_invoices"
    assert (made["create-invoice"].template, made["create-invoice"].options["submit_tool"]) == (
        "form",
        "createInvoice",
    )
    assert made["customer"].template == "detail"
    assert all(build_app(project, app).html for app in made.values())
    assert all(proposal.objection for proposal in read_proposals(project, saved))
    assert "invoices and list_invoices: no drift" in run("drift", project_dir, "--tools", saved).stdout

    changed = record(
        ["invoiceNumber"], invoiceNumber="string", total="string", status={"type": ["string", "null"]}
    )
    tool = Tool({"name": "list_invoices", "inputSchema": record(["year"]), "outputSchema": listing(changed)})
    found = {drift.field: drift for drift in drift_of(project, made["invoices"], tool)}
    assert "Is it invoiceNumber now?" in found["invoices[].number"].message
    assert "sends string, and the app expects number" in found["invoices[].total"].message
    severities = {
        field: found[field].severity
        for field in ("invoices[].status", "invoices[].invoiceNumber", "input.year")
    }
    assert list(severities.values()) == ["warning", "note", "error"]

    by_result = drift_of(
        project, made["invoices"], Tool({"name": "x"}), {"invoices": [{"number": 7, "total": 1}]}
    )
    assert "invoices[].number" in [drift.field for drift in by_result if drift.severity == "error"]


@pytest.mark.parametrize(
    ("written", "name"),
    [("../getOrder list", "get-order-list"), ("संपर्क सूची", "संपर्क-सूची"), ("CON", "con-app")],
)
def test_any_words_give_a_name_that_the_project_takes(project_dir, written, name):
    assert new_app_folder(project_dir, kebab_name(written)).name == name


def test_a_form_that_is_given_another_template_shows_its_tool(project_dir):
    project = load_project(project_dir)
    proposal = tool_proposal(project, Tool(TOOLS[1]))
    write_app(project_dir, proposal.name, replace(proposal, template="detail").files(project))
    app = load_project(project_dir).app(proposal.name)
    assert ("submit_tool" in app.options, app.tool) == (False, "createInvoice")


@pytest.mark.parametrize(
    ("text", "told"), [("# Notes", "App Candidates"), ('{"tools": [7]}', "no tools list")]
)
def test_a_file_with_no_apps_says_what_is_needed(project_dir, tmp_path, text, told):
    (file := tmp_path / "file.txt").write_text(text)
    with pytest.raises(DesignerError, match=told):
        read_proposals(load_project(project_dir), file)
