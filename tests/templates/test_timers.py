"""Polling and the refresh interval, on a fake clock."""

from tests.templates.hosting import sample

COUNT_FETCHES = """window.fetches = 0;
const realFetch = fetch;
window.fetch = (url) => { fetches++; return realFetch(url) };"""


def open_polling(open_app, replies, protocol="localbosses", **changes):
    app = open_app("grid", protocol, clock=True, csp=None, files={"app.js": COUNT_FETCHES}, **changes)
    app.asked = []

    def answer(route):
        app.asked.append(route.request.url)
        reply = replies.pop(0) if replies else {"status": 404}
        route.fulfill(headers={"access-control-allow-origin": "*"}, **reply)

    app.page.route("**/api/**", answer)
    return app


def fetches_after(app, milliseconds):
    app.page.clock.run_for(milliseconds)
    return app.frame.evaluate("fetches")


def test_polling_backs_off_and_stops_at_the_first_data(open_app):
    replies = [{"status": 204}, {"status": 500, "body": "down"}, {"json": {}}, {"json": sample("grid")}]
    app = open_polling(open_app, replies)
    for count, seconds in enumerate([3, 5, 10, 30]):
        assert fetches_after(app, seconds * 1000 - 1) == count
        app.expect_state("loading")
        with app.page.expect_response("**/api/**"):
            assert fetches_after(app, 1) == count + 1
    app.expect_state("data")
    assert fetches_after(app, 120_000) == 4
    assert set(app.asked) == {"https://app.test/api/app-data?app=grid"}


def test_polling_uses_its_option_and_gives_up_after_twenty_tries(open_app):
    app = open_polling(open_app, [], options={"poll_url": "/api/mine?team=7"})
    with app.page.expect_response("**/api/**"):
        assert fetches_after(app, 1_000_000) == 20
    assert app.asked[0] == "https://app.test/api/mine?team=7&app=grid"


def test_a_handshake_or_pushed_data_stops_polling(open_app):
    assert fetches_after(open_polling(open_app, [], "mcp"), 60_000) == 0
    assert fetches_after(open_polling(open_app, []).send(sample("grid")), 60_000) == 0


def test_refresh_on_an_interval_stops_waiting_for_a_silent_host(open_app):
    app = open_app("dashboard", clock=True, options={"refresh_seconds": 60}).send(sample("dashboard"))
    app.page.clock.run_for(60_000)
    assert app.requests(1) == [["refresh", {}]]
    app.expect_state("updating")
    app.page.clock.run_for(10_000)
    app.expect_state("data")
