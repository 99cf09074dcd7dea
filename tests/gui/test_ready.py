"""Mending a binding with its button, and the Ready tab."""

import json

from PySide6.QtWidgets import QLabel, QPushButton

from designer.project.scaffold import add_app, create_project
from tests.support.apps import few_cells


def test_a_binding_is_mended_and_the_guidelines_are_listed(launch, tmp_path):
    project = tmp_path.resolve() / "project"
    create_project(project, empty=True)
    add_app(project, "card", "layout")
    layout = few_cells(project) / "apps/card/layout.json"
    layout.write_text(json.dumps({"root": {"type": "text", "text": "{{ data.titel }}"}}))
    (project / "apps/card/fixtures/default.json").write_text('{"title": "Hello"}')
    driver = launch(project)
    findings = driver.window.show_page("Findings")

    def offers():
        return [
            one for one in findings.findChildren(QPushButton) if one.text() == "Use title" and one.isVisible()
        ]

    driver.until(offers)
    offers()[0].click()
    driver.until_text("Hello")
    assert "data.title" in layout.read_text()

    panel = driver.window.show_page("Ready")
    invitation, actions = panel.verdict.text(), driver.window.all_actions
    panel.check("chatgpt")
    assert panel.verdict.text() == "Checking card for ChatGPT…"
    actions.cancel_check.trigger()
    assert (panel.job.running, panel.verdict.text()) == (False, invitation)

    panel.check("claude", "--rule=guideline", "--depth=0")
    driver.until(lambda: not panel.job.running)
    texts = [one.text() for one in panel.findChildren(QLabel)]
    assert {"Passed", "Your call", "Error"} <= set(texts)
    assert any("does not state" in text for text in texts)
