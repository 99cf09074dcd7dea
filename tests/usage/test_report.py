import json

from designer.usage import log
from designer.usage.weeks import UsageReport
from tests.support import command


def line(event, time="2027-01-20T10:00:00Z", thread="t", **more):
    return json.dumps({"time": time, "thread": thread, "event": event, **more})


def saved(tmp_path, *lines):
    (tmp_path / "usage.jsonl").write_bytes(("\ufeff" + "\r\n".join(lines)).encode())
    return tmp_path / "usage.jsonl"


def test_figures_are_by_week_in_utc_and_bad_lines_are_counted(tmp_path):
    file = saved(
        tmp_path,
        *(line("app_data", ok=at > 0) for at in range(4)),
        *(line("render", ms=ms * 100) for ms in range(21)),
        line("prompt"),
        line("prompt", retry=True),
        line("thread_end", time="2027-01-24T23:30:00-08:00", completed=True),
        line("thread_end", time="2027-01-01T00:00:00", completed=False),
        *("", "{", "[]", line("render", ms="3"), line("render", ms=float("nan")), line("prompt", time=5)),
    )
    report = json.loads(command.run("usage", file, "--format", "json", status=1).stdout)
    keys = ("week", "parse_success", "render_p50_ms", "render_p95_ms", "retry_rate", "completion_rate")
    assert [[week[key] for key in (*keys, "tool_correctness")] for week in report["weeks"]] == [
        ["2026-W53", None, None, None, None, 0, None],
        ["2027-W03", 0.75, 1000, 1900, 0.5, None, None],
        ["2027-W04", None, None, None, None, 1, None],
    ]
    assert report["bad_lines"] == 5
    assert report["missed"] == ["2027-W03: APP_DATA parsed is 75%, and should be over 98%"]


def test_logged_text_stays_text(tmp_path):
    file = saved(tmp_path, line("error", message="<script>x</script>\x1b[2J"), line("render", ms=2999.9))
    assert "&lt;script&gt;x" in command.run("usage", file, "--format", "html").stdout
    text = command.run("usage", file).stdout
    assert "2.99 s" in text
    assert "\x1b" not in text


def test_a_file_that_is_no_log_is_refused(tmp_path):
    assert "usage.jsonl:1: this is no JSON" in command.run("usage", saved(tmp_path, "a,b"), status=2).stderr


def test_a_line_past_the_limit_costs_only_itself(tmp_path):
    long = line("error", message="x" * (2 * log.MAX_LINE_CHARACTERS))
    report = UsageReport([saved(tmp_path, long, line("render", ms=5))])
    assert (report.bad_lines.count, report.weeks[0]["render_p50_ms"]) == (1, 5)


def test_one_prompt_in_twenty_is_judged_with_its_own_calls(tmp_path):
    prompts = [line("prompt", thread=at, text=f"p{at}") for at in range(60)]
    calls = [line("tool_call", thread=at, tool=f"t{at}") for at in range(60)]
    verdicts = {("p0", "t0"): True, ("p20", "t20"): False, ("p40", "t40"): None}
    report = UsageReport(
        [saved(tmp_path, *prompts, *calls)],
        lambda turn: verdicts.pop((turn.prompt, *(call["tool"] for call in turn.calls))),
    )
    assert (verdicts, report.weeks[0]["tool_correctness"], report.not_judged) == ({}, 0.5, 1)


def test_a_failed_payload_becomes_a_fixture_once(tmp_path, project_dir):
    raw = '{"items": [1,]}'
    file = saved(
        tmp_path, *(line("app_data", ok=False, raw=raw, app=app) for app in ("grid", "grid", "../x"))
    )
    said = command.run("usage", file, "--save-failed", project_dir, status=1).stderr
    [fixture] = project_dir.rglob("failed-*.json")
    assert (fixture.parent, fixture.read_text()) == (project_dir / "apps/grid/fixtures", raw)
    assert "until it is mended" in said
    assert "saved already" not in said
