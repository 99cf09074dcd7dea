import json

from designer.project.scaffold import add_app, create_project
from tests.templates.layouts import button, stack, text


def test_an_edit_shows_in_place_and_a_mistake_keeps_the_last_view(launch, tmp_path):
    create_project(root := tmp_path / "project", empty=True)
    file, block = add_app(root, "app", "layout") / "layout.json", root / "blocks/note.json"
    block.parent.mkdir()

    def save(words, gap):
        nodes = [
            button("Go", {"set": "n", "to": 2}),
            text(words, gap=gap),
            {"type": "block", "block": "note"},
        ]
        file.write_text(json.dumps(stack(*nodes, state={"n": 1})), encoding="utf-8")

    block.write_text(json.dumps({"root": text("Old note")}), encoding="utf-8")
    save("First {{ state.n }}", "sm")
    driver = launch(root)
    driver.until_text("First 1")
    driver.in_pane("app.marked = true; app.document.querySelector('.ui-button').click(); return 1")
    save("Second {{ state.n }}", "xl")
    driver.until(lambda: "Second 2" in driver.text())
    block.write_text(json.dumps({"root": text("New note")}), encoding="utf-8")
    driver.until_text("New note")
    assert driver.in_pane("return app.marked")

    save("{{ state.m }}", "xl")
    driver.until(lambda: "root.children.1" in driver.problem())
    assert "Second 2" in driver.text()
