from designer.theme.shipped import present_theme
from tests.support.command import run


def test_use_derive_import_and_export(project_dir, tmp_path_factory):
    def accent():
        return present_theme(project_dir).tokens["light"]["accent"].css

    (project_dir / "theme/dark.tokens.json").write_text('{"mine": {"$value": 1},}')
    assert "dark.tokens.json.broken" in run("theme", "use", project_dir, "high-contrast").stderr
    assert "mine" in (project_dir / "theme/dark.tokens.json.broken").read_text()
    assert "pairs pass" in run("theme", "derive", project_dir, "003d82").stdout
    assert accent() == "#003d82"

    folder = tmp_path_factory.mktemp("files")
    run("theme", "export", project_dir, "--out", folder / "ours.tokens.json")
    sheet = folder / "theirs.css"
    sheet.write_bytes(
        b"\xef\xbb\xbf:root {\r\n --primary: #6d28d9;\r\n --rose: #be123c;\r\n --blur: 3px\r\n}"
    )
    told = run("theme", "import", project_dir, sheet, "--map", "light:accent=--rose").stdout
    assert "← --rose" in told and "Left out 1, as no role needs them: --blur" in told
    assert accent() == "#be123c"
    run("theme", "import", project_dir, folder / "ours.tokens.json")
    assert accent() == "#003d82"
