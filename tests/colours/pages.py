"""Pages of many small cases, so that one load serves them all."""

from designer.check.running.cells import Selection, plan
from designer.project.load import load_project


def write_page(folder, body, name="page"):
    (folder / f"{name}.html").write_text(f"<!doctype html><meta charset=utf-8><body>{body}", encoding="utf-8")
    return folder / f"{name}.html"


def worst_ratios(browser, path, kinds=("text", "placeholder"), scheme="light"):
    """The lowest ratio seen for each element with an id."""
    cells = Selection(states=["data"], widths=[600], schemes=[scheme])
    [seen] = browser.observe(next(plan(load_project(path), cells)).scenes, needs=["colours"])
    colours = seen.measured["colours"]
    assert colours.missed == ()
    ratios = {}
    for sample in colours.samples:
        if sample.what in kinds:
            name = sample.selector.split()[0].removeprefix("#")
            ratios[name] = min(ratios.get(name, 21), sample.blend.ratio)
    return ratios
