import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from designer.base.errors import DesignerError
from designer.cli import model_options
from designer.cli.outputs import Force, print_notes
from designer.cli.progress import progress_bar

if TYPE_CHECKING:
    from designer.evals.tools import ProjectTools
    from designer.models.client import Model


class EvalFormat(StrEnum):
    text = "text"
    json = "json"


def evaluate_tools(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The project.")],
    url: model_options.Url = None,
    model_name: model_options.Name = None,
    api: model_options.Api = None,
    key_variable: model_options.KeyVariable = None,
    timeout: model_options.Timeout = 120,
    cases_file: Annotated[
        Path | None, typer.Option("--cases", metavar="FILE", help="By default DIR/evals/cases.json.")
    ] = None,
    form: Annotated[EvalFormat, typer.Option("--format", metavar="text|json")] = EvalFormat.text,
    repeat: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Runs of each case.")] = 1,
    threshold: Annotated[
        float, typer.Option(metavar="SHARE", min=0, max=1, help="Exit with 1 if a score is lower, as in 0.9.")
    ] = 0,
    host: Annotated[
        str | None, typer.Option(metavar="NAME", help="With localbosses, APP_DATA is scored too.")
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Let the model add cases, and score none.")] = False,
    propose: Annotated[
        str | None, typer.Option(metavar="TOOL", help="Propose a description, and score it too.")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Save the proposal if it does better.")] = False,
    deepeval: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Export the cases, and any results, for DeepEval.")
    ] = None,
    force: Force = False,
) -> None:
    """Score a model's choice of tools. No real tool is called."""
    from designer.base.parsing import pretty_json
    from designer.evals import reports
    from designer.evals.cases import CASES_FILE, load_cases
    from designer.evals.drafting import propose_description
    from designer.evals.scoring import SCORES, evaluate
    from designer.evals.tools import ProjectTools
    from designer.project.load import load_project

    if apply and not propose:
        raise DesignerError("--apply goes with --propose TOOL")
    project = load_project(folder)
    tools = ProjectTools(project, host)
    file, within = (cases_file.resolve(), None) if cases_file else (project.root / CASES_FILE, project.root)
    if deepeval and not (url or model_name or draft or propose or threshold):
        cases = load_cases(file, within, tools)
        goldens = [
            {"prompt": one.prompt, "expected": [call.as_json() for call in one.expected]} for one in cases
        ]
        return _export(deepeval, goldens, force)
    model = model_options.named_model(url, model_name, api, key_variable, timeout)
    if draft:
        return _draft(model, tools, file, within)
    cases = load_cases(file, within, tools)
    if propose:
        tools.require(propose)

    def run(offered: ProjectTools) -> dict[str, Any]:
        with progress_bar("Asking", "cases") as on_progress:
            return evaluate(model, offered, cases, repeat, on_progress)

    report = run(tools)
    report["last_run"] = reports.since_last_run(project, report)
    scores = {title: report[key] for key, title in SCORES.items() if report[key] is not None}
    try:
        if scores and propose:
            report["proposal"] = propose_description(model, tools, propose, report, run)
    finally:
        sys.stdout.write(pretty_json(report) if form == "json" else reports.as_text(report))
    try:
        if scores:
            reports.keep_run(project, report)
    except DesignerError as error:
        print_notes([f"This run is not kept to compare with: {error}"])
    if deepeval:
        _export(deepeval, report["cases"], force)
    if apply and "proposal" in report:
        _apply(tools, report["proposal"])
    missed = [title for title, score in scores.items() if round(score, 9) < threshold]
    print_notes(f"{title}: under the threshold of {reports.percent(threshold)}." for title in missed)
    if report["not_scored"] and not missed:
        raise DesignerError(f"not every case could be scored: {', '.join(report['not_scored'])}")
    raise typer.Exit(int(bool(missed)))


def _draft(model: "Model", tools: "ProjectTools", file: Path, within: Path | None) -> None:
    from designer.evals.cases import saved_entries, with_cases
    from designer.evals.drafting import LEAST_DRAFTED, draft_cases
    from designer.project.edits import write_files

    if drafted := draft_cases(model, tools, saved_entries(file, within)):
        write_files({file: with_cases(file, within, drafted)}, within or file.parent)
        typer.echo(f"Added {len(drafted)} model-written cases to {file}. Read them before you trust a score.")
    if len(drafted) < LEAST_DRAFTED:
        print_notes(
            [f"The model wrote only {len(drafted)} usable cases of {LEAST_DRAFTED}. Try a larger one."]
        )
        raise typer.Exit(1)


def _apply(tools: "ProjectTools", proposal: dict[str, Any]) -> None:
    from designer.evals.drafting import is_improvement
    from designer.project.app_edits import set_settings
    from designer.project.edits import write_files

    served = tools.apps.get(proposal["tool"])
    if served is None or served.app.plain:
        print_notes(["Nothing was saved: this tool's description belongs to its server."])
    elif not is_improvement(proposal):
        print_notes(["Nothing was saved: the proposal did not do better."])
    else:
        change = {("tool", "description"): proposal["description"]}
        write_files(set_settings(tools.project, served.app, change), tools.project.root)
        print_notes([f"Saved the description in apps/{served.app.name}/app.toml."])


def _export(file: Path, cases: list[dict[str, Any]], force: bool) -> None:
    from designer.base.outputs import remembered_owner, write_remembered
    from designer.evals.reports import for_deepeval

    file = file.resolve()
    owner_of = remembered_owner(lambda path, content: b'"expected_tools"' in content)
    print_notes(write_remembered({file: for_deepeval(cases)}, file.parent, owner_of, force=force).notes)


def register(app: typer.Typer) -> None:
    app.command("eval")(evaluate_tools)
