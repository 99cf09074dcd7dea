from tests.support.apps import page


def test_measuring_under_a_huge_style_sheet_is_no_hang(findings, browser, monkeypatch):
    monkeypatch.setattr(browser.board.heartbeat, "patience", 2)
    style = "".join(f".a{at} > b {{ color: #123 }}" for at in range(20_000))
    body = "".join(f"<p class=p{at} style='color: #999'>Text {at}</p>" for at in range(200))
    found = findings("contrast hang", page(body, style=f"body {{ background: #fff }}{style}"))
    assert {(finding.rule, finding.severity) for finding in found} == {("contrast", "error")}
