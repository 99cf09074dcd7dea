"""Drives a real window, and looks into its panes."""

import json

from PySide6.QtCore import QUrl

PATIENCE = 90_000


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.workspace, self.board, self._qtbot = (
            window,
            window.workspace,
            window.workspace.board,
            qtbot,
        )
        self.board_errors = []
        self.board.traffic.connect(lambda entry, scene: scene or self.board_errors.append(entry.text))
        self.settle()

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.until(lambda: self.board.ready)

    def view(self, **changes):
        self.workspace.set_view(**changes)
        self.settle()

    def _run(self, target, code):
        answers = []
        target.runJavaScript(f"JSON.stringify((() => {{ {code} }})())", 0, answers.append)
        # A frame that is swapped out meanwhile never answers.
        self._qtbot.waitUntil(
            lambda: bool(answers) or not getattr(target, "isValid", lambda: True)(), timeout=PATIENCE
        )
        return json.loads(answers[0]) if answers and answers[0] else None

    def on_board(self, code):
        return self._run(self.board.page, code)

    def in_pane(self, code, key=None):
        """Runs code in the window of the app that the pane shows, which it knows as `app`."""
        pane = self.board.panes[key or next(iter(self.board.panes))]
        proxies = [
            frame for frame in self.board.page.mainFrame().children() if QUrl(frame.url()).host() == pane.host
        ]
        find = "const app = document.querySelector('iframe.shown')?.contentWindow;"
        return (
            self._run(proxies[0], f"{find} if (!app?.document.body) return null; {code}") if proxies else None
        )

    def text(self, key=None):
        return self.in_pane("return app.document.body.innerText", key) or ""

    def until_text(self, text):
        self.until(lambda: self.board.panes and all(text in self.text(key) for key in list(self.board.panes)))

    def notes(self):
        return self.on_board(
            "return [...document.querySelectorAll('.note')].map((note) => note.innerText).join('|')"
        )

    def mark(self):
        """Leaves a mark that only a reload of the frame removes."""
        self.in_pane("app.mark = true")

    def marked(self):
        return self.in_pane("return app.mark === true")

    def problem(self):
        return self.window.stage.problem_text.text()
