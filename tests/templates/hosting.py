"""Runs a built app in a sandboxed frame. Every request is answered here; none reaches a network."""

import json
import re

from playwright.sync_api import expect

from designer.project.templates import load_template, template_names
from tests.support import needs
from tests.support.needs import PATIENCE

ANY_SHAPE = {"schema.json": "{}"}
TEMPLATES = [name for name in template_names() if not load_template(name).standalone]
JUNK = re.compile(r"undefined|NaN|null|\[object Object\]|Invalid Date")
NAVIGATION = re.compile(r'Open the (.+) app: call the tool ".+?" with the arguments (.+)')
DEFAULT_CSP = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; media-src 'self' data:; connect-src 'none'; object-src 'none'; form-action 'none'"
)
expect.set_options(timeout=PATIENCE)
HOST_URL = "https://host.test/"
APP_URL = "https://app.test/app.html"
HOST_PAGE = """<!doctype html><body style="margin:0"><input aria-label="Chat"><br>"""


def by_pointer(control):
    control.click()


def by_keyboard(control):
    control.press("Space" if control.get_attribute("type") in ("checkbox", "radio") else "Enter")


EACH_WAY = [(protocol, press) for protocol in ("mcp", "localbosses") for press in (by_pointer, by_keyboard)]


def sample(template, name="default"):
    return json.loads((needs.ROOT / "sample_data" / template / f"{name}.json").read_text(encoding="utf-8"))


def samples(template):
    return {
        file.stem: sample(template, file.stem)
        for file in (needs.ROOT / "sample_data" / template).glob("*.json")
    }


def payload(name):
    """A real API's response."""
    return json.loads((needs.reference_data("payloads") / f"{name}.json").read_text(encoding="utf-8"))


class HostPage:
    """Loaded once. Each app gets a new frame in it."""

    def __init__(self, page, host_script):
        self.page = page
        self.app = None
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.app.errors.append(error.message))
        page.route("**/*", self._answer)
        page.goto(HOST_URL)
        page.add_script_tag(content=host_script)

    def _answer(self, route):
        url, headers = route.request.url, {"content-type": "text/html; charset=utf-8"}
        if url == HOST_URL:
            route.fulfill(body=HOST_PAGE, headers=headers)
        elif url == APP_URL:
            route.fulfill(body=self.app.html, headers=headers | self.app.policy)
        else:
            self.app.strays.append(url)
            route.abort()


class Hosted:
    """`protocol` is "mcp" for the official AppBridge, or "localbosses" for a bare page."""

    def __init__(self, host, html, protocol, context, csp):
        self.page = page = host.page
        self.html = html
        self.policy = {"content-security-policy": csp} if csp else {}
        self.protocol = protocol
        self.errors = []
        self.strays = []
        host.app = self
        page.mouse.move(1399, 0)
        page.evaluate("newFrame()")
        if protocol == "mcp":
            page.evaluate("([url, context]) => openWithBridge(url, context)", [APP_URL, context])
            page.evaluate("bridge.sendToolInput({arguments: {period: '30d'}})")
        else:
            page.evaluate("url => openBare(url)", APP_URL)
        self.frame = page.frames[-1]

    def __call__(self, selector):
        return self.frame.locator(selector)

    def button(self, name):
        return self.frame.get_by_role("button", name=name)

    def settle(self):
        """Messages arrive in order, so the answer to a ping follows everything sent before it."""
        self.page.evaluate(
            """() => new Promise((resolve) => {
              const id = `settle ${sent.length}`;
              addEventListener("message", (event) => event.data.id === id && resolve());
              post({jsonrpc: "2.0", id, method: "ping"});
            })"""
        )

    def post(self, message):
        self.page.evaluate("text => post(JSON.parse(text))", json.dumps(message))
        self.settle()

    def bridge(self, method, params):
        self.page.evaluate("([name, text]) => bridge[name](JSON.parse(text))", [method, json.dumps(params)])
        self.settle()

    def send(self, data):
        if self.protocol != "mcp":
            self.post({"type": "mcp_app_data", "data": data})
        elif isinstance(data, dict):
            self.bridge("sendToolResult", {"content": [], "structuredContent": data})
        else:
            self.bridge("sendToolResult", {"content": [{"type": "text", "text": json.dumps(data)}]})
        return self

    def answer(self, kind, reply):
        self.page.evaluate("([kind, reply]) => { answers[kind] = reply }", [kind, reply])

    def requests(self, count):
        """What the app has asked for, once it has asked `count` times, as [kind, params]."""
        actions = "sent.filter((m) => m.type === 'mcp_app_action').map((m) => [m.action, m.payload])"
        source = "accepted" if self.protocol == "mcp" else actions
        self.page.wait_for_function(f"{source}.length >= {count}")
        self.settle()
        return self.page.evaluate(source)

    def tool_calls(self, count):
        """The first `count` requests' tool calls as (name, arguments), in either protocol."""
        calls = [params for kind, params in self.requests(count) if kind in ("tool", "tool_call")]
        return [(c["name"], c["arguments"]) if "name" in c else (c["tool"], c["args"]) for c in calls]

    def navigations(self, count):
        """The same for the apps that it asked to open, as (name, parameters)."""
        requests = self.requests(count)
        texts = [params["content"][0]["text"] for kind, params in requests if kind == "message"]
        asked = [found for text in texts if (found := NAVIGATION.fullmatch(text))]
        plain = [(params["app"], params["params"]) for kind, params in requests if kind == "navigate"]
        return [(found[1], json.loads(found[2])) for found in asked] + plain

    def resize(self, width):
        self.page.evaluate("width => { document.querySelector('iframe').style.width = `${width}px` }", width)
        self.until(f"innerWidth === {width}")

    def until(self, condition):
        """Playwright's own wait_for_function needs eval, which the app's policy forbids."""
        self.frame.evaluate(
            f"""async () => {{
              const deadline = Date.now() + {PATIENCE};
              while (!({condition})) {{
                if (Date.now() > deadline) throw new Error("The condition never held");
                await new Promise(requestAnimationFrame);
              }}
            }}"""
        )

    def expect_state(self, state):
        expect(self("body")).to_have_attribute("data-state", state)

    def text(self):
        return self("main").inner_text()

    def rows(self):
        return self("tbody tr").evaluate_all(
            "rows => rows.map((row) => [...row.querySelectorAll('.value, .badge')].map((v) => v.textContent))"
        )

    def headers(self):
        return self("th").all_text_contents()
