import json
import os
import subprocess
from itertools import count
from pathlib import Path

import pytest

from designer.base.errors import DesignerError
from designer.evals.cases import load_cases
from designer.evals.scoring import evaluate
from designer.evals.tools import ProjectTools
from designer.models.client import Model
from designer.project.load import load_project
from tests.support.command import run
from tests.support.model_server import by_prompt, call
from tests.support.needs import ROOT, missing

GRID, BOARD = call("list-records"), call("show-dashboard")
OPEN = call("list-records", status="open")
# The prompt, what is expected, and the model's steps.
TABLE = [
    ("Open ones", [OPEN], [[OPEN]]),
    ("Wrong argument", [OPEN], [[call("list-records", status="paid")]]),
    ("Wrong tool", [GRID], [[BOARD]]),
    ("Thanks", [], []),
    ("Needless", [], [[GRID]]),
    ("A chain", [GRID, BOARD], [[GRID], [BOARD]]),
    ("Backwards", [GRID, BOARD], [[BOARD, GRID]]),
    ("Half", [GRID, BOARD], [[BOARD]]),
]


def write_cases(project, table, **more):
    (project / "evals").mkdir(exist_ok=True)
    cases = [{"prompt": prompt, "expected": expected} | more for prompt, expected, _ in table]
    (project / "evals/cases.json").write_text(json.dumps(cases, indent=1), encoding="utf-8-sig")
    return by_prompt({prompt: steps for prompt, _, steps in table})


def scored(server, project, host=None, api=None, repeats=1):
    tools = ProjectTools(load_project(project), host)
    cases = load_cases(project / "evals/cases.json", project, tools)
    return evaluate(Model(server.url, "m", api), tools, cases, repeats)


def command(server, project, *more, status=0):
    return run("eval", project, "--url", server.url, "--model", "m", *more, status=status)


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_tools_and_arguments_are_scored_apart(server, project_dir, api):
    server.script = write_cases(project_dir, TABLE)
    report = scored(server, project_dir, api=api)
    assert (report["tool_correctness"], report["argument_correctness"]) == (4 / 8, 3 / 8)
    assert [case["prompt"] for case in report["cases"] if case["passed"]] == [
        "Open ones",
        "Thanks",
        "A chain",
    ]
    assert {"expected": "list-records", "called": "show-dashboard", "count": 1} in report["confusions"]


def test_a_run_is_compared_with_the_last_and_held_to_a_threshold(server, project_dir):
    server.script = write_cases(project_dir, TABLE)
    first = json.loads(command(server, project_dir, "--format", "json", "--threshold", "0.375").stdout)
    assert (first["last_run"], first["cases"][0]["called"]) == (None, [OPEN])
    server.script = lambda request: "No."
    text = command(server, project_dir, "--threshold", "0.3", status=1).stdout
    assert all(part in text for part in ("50% before, 25% after", "Better: Needless", "Worse: A chain"))


def test_faults_are_left_out_and_repeats_are_averaged(server, project_dir):
    broken = {"choices": [{"message": {"tool_calls": [{"function": {"name": "x", "arguments": "{"}}]}}]}
    table = [
        ("Busy", [GRID], [(429, "")]),
        ("Broken", [GRID], [(200, json.dumps(broken))]),
        ("Moody", [], []),
    ]
    script, moods = write_cases(project_dir, table), ["Hi", [GRID], "There"]
    server.script = lambda request: moods.pop(0) if "Moody" in str(request) else script(request)
    report = scored(server, project_dir, repeats=2)
    assert report["not_scored"] == {"rate limit": 2, "malformed reply": 2}
    assert [case["passed"] for case in report["cases"]] == [None, None, False]
    assert [one["tool_correctness"] for one in (report, *report["runs"])] == [0.5, 1, 0]


def test_a_follow_up_is_sent_with_its_history(server, project_dir):
    history = [{"role": "user", "content": "Hi"}, {"prompt": "List them", "called": [GRID]}]
    more = [("The second one", [OPEN], [[call("list-records", status="open", page=2)]])]
    server.script = write_cases(project_dir, more, history=history)
    assert scored(server, project_dir)["argument_correctness"] == 1
    sent = server.requests[0]["messages"]
    assert [one["role"] for one in sent] == [
        "system",
        "user",
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]
    assert sent[4]["content"] and sent[4]["tool_call_id"] == sent[3]["tool_calls"][0]["id"]


def test_app_data_must_parse_and_fit_the_schema(server, project_dir):
    (project_dir / "apps/grid/schema.json").write_text('{"type": "object", "required": ["items"]}')
    blocks = {"Good": '{"items": []}', "Unfit": '{"rows": 1}', "Torn": '{"items": ['}
    table = [
        (name, [GRID], [[GRID], f"<!--APP_DATA:{text}:END_APP_DATA-->"]) for name, text in blocks.items()
    ]
    server.script = write_cases(project_dir, [*table, ("Absent", [GRID], [[GRID]]), ("Thanks", [], [])])
    report = scored(server, project_dir, "localbosses")
    assert (report["tool_correctness"], report["app_data_parsed"], report["app_data_valid"]) == (1, 0.5, 0.25)
    assert 'from the tool "list-records"' in server.requests[0]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{}", "list of cases"),
        ('[{"prompt": "a"}]', '"expected" is missing'),
        ('[\n{"prompt": "a", "expected": [{"tool": "gone"}]}]', ":2:1: case 1: the model sees no tool"),
        ('[{"prompt": "a", "expected": ["list-records"]}]', "calls are written"),
        ('[{"prompt": "a", "expected": [], "history": [3]}]', "each turn"),
    ],
)
def test_a_bad_case_is_placed(project_dir, text, words):
    (project_dir / "cases.json").write_text(text)
    with pytest.raises(DesignerError, match=words):
        load_cases(project_dir / "cases.json", None, ProjectTools(load_project(project_dir)))


def test_nothing_is_sent_until_a_model_is_named(server, project_dir):
    write_cases(project_dir, TABLE)
    assert "--model" in run("eval", project_dir, "--url", server.url, status=2).stderr
    assert not server.requests


def test_drafts_are_added_and_marked(server, project_dir):
    write_cases(project_dir, TABLE[:1])
    numbers, unusable = (
        count(),
        [{"prompt": "x", "expected": [call("gone")]}, {"prompt": "open ones", "expected": []}, 3],
    )

    def script(_request):
        cases = [{"prompt": f"Case {next(numbers)}", "expected": [GRID]} for _ in range(12)]
        return f"Sure!\n```json\n{json.dumps(cases + unusable)}\n```"

    server.script = script
    command(server, project_dir, "--draft")
    own, *drafted = json.loads((project_dir / "evals/cases.json").read_bytes())
    assert own == {"prompt": "Open ones", "expected": [OPEN]}
    assert [case["written_by"] for case in drafted] == ["model: m"] * 24


def test_a_proposed_description_is_scored_and_saved(server, project_dir):
    write_cases(project_dir, [("Rows", [GRID], [])])
    better = "Lists rows. Use when asked for rows. Do not use when asked for totals."

    def script(request):
        if "tools" not in request:
            return json.dumps({"description": better})
        return by_prompt({"Rows": [[GRID if better in str(request["tools"]) else BOARD]]})(request)

    server.script = script
    assert (
        "0% before, 100% after" in command(server, project_dir, "--propose", "list-records", "--apply").stdout
    )
    assert ProjectTools(load_project(project_dir)).offered["list-records"]["description"] == better


def test_usage_has_its_sample_judged(server, project_dir):
    event = {"time": "2027-01-18T09:00:00Z", "event": "prompt"}
    log = project_dir / "usage.jsonl"
    log.write_text("".join(json.dumps(event | {"thread": n, "text": f"Ask {n}."}) + "\n" for n in range(40)))
    server.script = lambda request: json.dumps({"correct": "Ask 0." in str(request)})
    done = run(
        "usage", log, "--url", server.url, "--model", "m", "--project", project_dir, "--format", "json"
    )
    assert json.loads(done.stdout)["weeks"][0]["tool_correctness"] == 0.5
    assert len(server.requests) == 2 and "list-records" in str(server.requests[0])


def test_deepeval_agrees(server, project_dir, tmp_path):
    folder = Path(os.environ.get("TEST_DEEPEVAL", ROOT / ".venv" / "deepeval"))
    python = next(folder.glob("*/python"), None) or next(folder.glob("*/python.exe"), None)
    python or missing("DeepEval is not installed; scripts/test installs it")
    server.script = write_cases(project_dir, TABLE)
    done = command(server, project_dir, "--format", "json", "--deepeval", tmp_path / "out.json")
    quiet = {"TELEMETRY_OPT_OUT": "1", "UPDATE_WARNING_OPT_IN": "0", "DISABLE_DOTENV": "1"}
    environment = {f"DEEPEVAL_{name}": value for name, value in quiet.items()}
    environment |= {"HOME": str(tmp_path), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    script = Path(__file__).with_name("deepeval_scores.py")
    printed = subprocess.check_output([python, script, "out.json"], cwd=tmp_path, env=environment)
    cases = json.loads(done.stdout)["cases"]
    ours = [[case[key] for case in cases] for key in ("tool_correctness", "argument_correctness")]
    assert json.loads(printed.splitlines()[-1]) == ours
