"""The host theme's colours exist only in a browser, so its pairs are measured there, under each preset."""

from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from designer.host.preset import load_preset, preset_names
from designer.theme.colour import Colour, parse_colour
from designer.theme.model import SCHEMES
from designer.theme.oklch import distance
from designer.theme.palette import measure_pairs
from designer.theme.shipped import shipped_theme
from tests.support import needs

THEME = shipped_theme("host")
PAINT = """([scheme, variables, names]) => {
  const root = document.documentElement, pen = new OffscreenCanvas(1, 1).getContext("2d");
  root.dataset.theme = scheme;
  root.style.cssText = Object.entries(variables).map((pair) => pair.join(":")).join(";");
  return names.map((name) => {
    document.body.style.backgroundColor = `var(--${name})`;
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = getComputedStyle(document.body).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
  });
}"""


@pytest.fixture(scope="module")
def painted():
    names, found = list(THEME.colours("dark")), {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=needs.chromium()).new_page()
        page.set_content(f"<style>{THEME.css()}</style><body>")
        for host in preset_names():
            preset = load_preset(host)
            for scheme in SCHEMES:
                variables = {**preset.page_variables.get(scheme, {}), **preset.variables.get(scheme, {})}
                pixels = page.evaluate(PAINT, [scheme, variables, names])
                colours = [Colour(red, green, blue, alpha / 255) for red, green, blue, alpha in pixels]
                found[host, scheme] = dict(zip(names, colours, strict=True))
    return found


def test_every_pair_passes_under_every_host(painted):
    for (host, scheme), colours in painted.items():
        assert all(colour.alpha for colour in colours.values()), (host, scheme)
        tokens = {
            name: replace(THEME.tokens[scheme][name], colour=colour) for name, colour in colours.items()
        }
        swatches = measure_pairs(replace(THEME, tokens={scheme: tokens}), scheme)
        assert [(host, scheme, each.pair, each.ratio) for each in swatches if not each.passes] == []


def test_it_takes_the_hosts_colours_and_else_its_own(painted):
    assert painted["claude", "dark"]["bg-primary"] == parse_colour("rgb(48 48 46)")
    assert painted["vscode", "light"]["text-primary"] == parse_colour("#3b3b3b")
    for scheme in SCHEMES:
        for name, own in THEME.colours(scheme).items():
            assert distance(painted["localbosses", scheme][name], own) < 0.03, name
