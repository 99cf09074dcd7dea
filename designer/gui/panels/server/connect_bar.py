"""Where the user names a server, and agrees to one that the project names."""

import re

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QPushButton, QSpinBox, QWidget

from designer.base.errors import DesignerError
from designer.gui.chrome import monospace
from designer.gui.controls.dialogs import confirm
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, frame, label, named, row
from designer.gui.panels.server.session import LiveSession
from designer.gui.shell import Shell
from designer.live.stored import Consents, expanded, remembering, stored_target, without_secrets
from designer.live.target import DEFAULT_TIMEOUT, Target, parse_environment, parse_headers, split_command

_HEADERS = "Headers, one a line. Authorization: Bearer ${MY_TOKEN}"
_VARIABLES = "Environment variables, one a line. API_KEY=…"
_MAX_SHOWN = 1500


def _settings_text(target: Target) -> str:
    headers = [f"{name}: {value}" for name, value in target.headers.items()]
    return "\n".join([*headers, *(f"{name}={value}" for name, value in target.env.items())])


class ConnectBar(QWidget):
    def __init__(self, shell: Shell, session: LiveSession) -> None:
        super().__init__()
        self._workspace, self._session = shell.workspace, session
        self._consents = Consents(shell.preferences.folder)
        self._offered: Target | None = None
        self.address = named(QLineEdit(), "Command or URL")
        self.address.setPlaceholderText(
            "A command such as node server.js --stdio, or a URL such as https://…/mcp"
        )
        self.settings = named(QPlainTextEdit(tabChangesFocus=True), "Headers or environment variables")
        self.settings.setProperty("kind", "entry")
        self.settings.setFont(monospace())
        self.settings.setFixedHeight(64)
        self.timeout = named(QSpinBox(minimum=1, maximum=3600, suffix=" s"), "Timeout")
        self.timeout.setValue(int(DEFAULT_TIMEOUT))
        self.remember = QCheckBox("Remember in the project, without secrets")
        more = QPushButton("Options")
        more.setCheckable(True)
        self.go = QPushButton()
        self.go.setMinimumWidth(104)
        self.go.setProperty("kind", "primary")
        side = column(row(label("Timeout"), self.timeout, STRETCH), self.remember)
        self._options = frame(row(self.settings, side, gap=16))
        self._options.hide()
        self._offer_text, self.review = ElidedLabel(), QPushButton("Review and connect…")
        offer = row(self.review, margins=(16, 5, 16, 5))
        offer.insertWidget(0, self._offer_text, 1)
        self.offer = frame(offer, "notice")
        self.sign_out, self.notice = QPushButton("Sign out"), label(kind="muted", wrap=True)
        self.sign_out.clicked.connect(session.sign_out)
        entries = column(
            row(self.address, self.sign_out, more, self.go),
            self._options,
            self.notice,
            margins=(16, 12, 16, 12),
        )
        self.setLayout(column(entries, self.offer, gap=0))
        self._show_options = more.setChecked

        more.toggled.connect(self._options.setVisible)
        self.address.textChanged.connect(self._follow)
        self.address.returnPressed.connect(self._connect)
        self.go.clicked.connect(lambda: session.close() if session.connection else self._connect())
        self.review.clicked.connect(self._review)
        session.changed.connect(self._follow)
        self._follow()

    @property
    def _is_url(self) -> bool:
        return bool(re.match(r"\s*\w+://", self.address.text()))

    def offer_stored(self) -> None:
        """A server that the user has not agreed to stays out of the fields, where Enter would run it."""
        project = self._workspace.content.project
        self.remember.setEnabled(not project.plain)
        try:
            stored = stored_target(project)
        except DesignerError as error:
            stored = None
            self._session.fail(error.problem.describe(project.root))
        agreed = stored and self._consents.has(project, stored)
        self._offered = None if agreed else stored
        self._offer_text.setText(f"This project names a server: {stored.line}" if stored else "")
        self.offer.setVisible(self._offered is not None)
        if stored and agreed and not self.address.text():
            self._fill(stored)

    def clear(self) -> None:
        self._fill(Target())
        self.remember.setChecked(False)

    def _fill(self, target: Target) -> None:
        self.address.setText(target.line)
        self.settings.setPlainText(_settings_text(target))
        self._show_options(bool(target.headers or target.env))

    def _review(self) -> None:
        if (stored := self._offered) is None:
            return
        project = self._workspace.content.project
        shown = f"{stored.line}\n{_settings_text(stored)}".strip()
        try:
            stored.check()
            if len(shown) > _MAX_SHOWN or not all(
                line.isprintable() for line in (stored.line, *shown.split("\n"))
            ):
                raise DesignerError(
                    "the project's server is too long or too odd to show in full, so it is not used"
                )
            risk = (
                "This contacts the address" if stored.url else "This runs on your computer, with your rights"
            )
            text = f"{risk}. Agree only if you trust whoever gave you the project.\n\n{shown}"
            if confirm(self, "Connect to the project's server?", text, "Agree and connect"):
                self._consents.give(project, stored)
                self._fill(stored)
                self.offer_stored()
                self._connect()
        except DesignerError as error:
            self._session.fail(str(error))

    def _typed(self) -> Target:
        line, settings = self.address.text().strip(), self.settings.toPlainText().splitlines()
        if self._is_url:
            return Target(url=line, headers=parse_headers(settings))
        root = self._workspace.content.project.root
        return Target(split_command(line), env=parse_environment(settings), cwd=root)

    def _connect(self) -> None:
        try:
            typed = self._typed()
            self._session.open(expanded(typed), self.timeout.value(), lambda: self._store(typed))
        except DesignerError as error:
            self._session.fail(str(error))

    def _store(self, typed: Target) -> None:
        """The user wrote it, which is consent enough."""
        project = self._workspace.content.project
        if not self.remember.isChecked() or project.plain:
            return
        try:
            if self._workspace.edits.apply("Remember the server", remembering(project, typed)):
                self._consents.give(project, without_secrets(typed))
        except DesignerError as error:
            self._session.fail(str(error))
        self.offer_stored()

    def _follow(self) -> None:
        session = self._session
        self.go.setText("Disconnect" if session.connected else "Cancel" if session.connection else "Connect")
        self.go.setEnabled(bool(session.connection or self.address.text().strip()))
        self.sign_out.setVisible(
            bool(session.connected and session.connection and session.connection.signed_in)
        )
        self.notice.setText(session.notice)
        self.notice.setVisible(bool(session.notice))
        self.settings.setPlaceholderText(_HEADERS if self._is_url else _VARIABLES)
