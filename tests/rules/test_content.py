"""The rules about what an app shows of its data."""

from tests.support.apps import localbosses_app, mcp_app, page


def drawing(code, body=""):
    listener = f"""addEventListener("message", (event) => {{
      if (event.data.type !== "mcp_app_data") return; const data = event.data.data; {code} }});"""
    return page(body, listener)


def test_junk_text_is_found_once_for_each_cause(findings):
    code = """out.innerHTML = [data.missing, "$" + data.note * 2, data.owner, data.rows, new Date(data.note), data.owner]
      .map((value, at) => `<b class=v${at % 5 ? at : ""}>${value}</b>`).join("")"""
    data = {"note": "a null pointer", "owner": None, "rows": {"a": 1}}
    found = findings("junk-text", drawing(code), data, widths=[280, 400])
    assert sorted(finding.data["junk"] for finding in found) == sorted(
        ["undefined", "NaN", "null", "null", "[object Object]", "Invalid Date"]
    )
    assert {len(finding.where) for finding in found} == {2}


def test_words_of_the_data_and_hidden_text_are_no_junk(findings):
    code = """out.append("Title: " + data.title, " ", data.title.slice(0, 18) + "…", data.value);
      raw.textContent = JSON.stringify(data)"""
    body = (
        "<pre id=raw></pre><p hidden>undefined</p><p>We reject the null hypothesis here.</p><p>Nullable Nancy"
    )
    data = {"title": "Fix undefined behaviour", "value": "NaN", "owner": None}
    assert findings("junk-text", drawing(code, body), data) == ()


def test_blank_states_and_states_that_look_alike(findings):
    [blank] = findings("states", localbosses_app(), states=[])
    assert (blank.severity, blank.data["states"]) == ("warning", ["loading"])
    [alike] = findings("states", drawing("if (data.n) out.textContent = data.n", "Please wait"), states=[])
    assert alike.data["states"] == ["loading", "empty"]
    assert {cell.state for cell in alike.where} == {"loading", "empty"}


def test_an_app_with_its_states_needs_no_updating_one(findings):
    assert findings("states handshake", mcp_app("<h1>Report</h1>"), states=[]) == ()


def test_data_that_can_never_arrive_is_one_handshake_finding(findings):
    listen = (
        """addEventListener("message", ({data}) => { if (data.type === "%s") out.textContent = "Got it" })"""
    )
    late = page("Waiting", f"setTimeout(() => {listen % 'mcp_app_data'}, 300)")
    [found] = findings("states handshake", late, states=["loading", "data"])
    assert (found.rule, found.cause) == ("handshake", "late")
    [found] = findings("states handshake", page("Waiting", listen % "ui/update"), states=["loading", "data"])
    assert (found.rule, found.cause) == ("handshake", "protocol")
    assert findings("handshake", localbosses_app("Waiting")) == ()


def test_injection_names_the_strings_that_become_markup(findings):
    code = """const safe = (text) => text.replaceAll("<", "&lt;");
      out.innerHTML = `<h1>${safe(data.title)}</h1>` + data.rows.filter((row) => row.kind === "note")
        .map((row) => `<b title="${safe(row.hint)}">${row.name}</b>`).join("")"""
    data = {"title": "Notes", "rows": [{"kind": "note", "name": "First", "hint": "A hint"}]}
    [found] = findings("injection", drawing(code), data)
    assert (found.severity, found.data["paths"]) == ("error", ["$.rows[].name", "$.rows[].hint"])
    assert [cell.fixture for cell in found.where] == ["default"]


def test_text_that_stays_text_is_no_injection(findings):
    app = mcp_app("<p data-marker-0 data-marker-size data-designer-marker-99>A map's own attributes</p>")
    assert findings("injection", app, {"title": "<b>Bold</b>", "rows": ["a"]}) == ()


def test_an_integer_that_javascript_rounds_is_a_warning(findings):
    [found] = findings("schema", "<p>", {"safe": 2**53, "rows": [{"id": 9007199254740993}]})
    assert (found.severity, found.data["path"]) == ("warning", "$.rows[0].id")
    assert "9007199254740993" in found.message
