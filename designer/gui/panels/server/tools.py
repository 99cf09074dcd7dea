"""The server's tools, and the form with which one is called."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QScrollArea, QWidget

from designer.base.errors import DesignerError
from designer.gui.chrome import Chrome
from designer.gui.controls.dialogs import confirm
from designer.gui.controls.row_list import Row, RowList
from designer.gui.controls.widgets import STRETCH, ElidedLabel, column, frame, label, named
from designer.gui.panels.server.session import LiveSession
from designer.live.arguments import Field, arguments_of, fields_of
from designer.live.tools import Tool

_MAX_ABOUT = 1200


def may_call(parent: QWidget, tool: Tool, caller: str, consents: dict[str, bool] | None = None) -> bool:
    """Asks each time about a destructive tool. For a tool with no hints, the answer is kept in `consents`."""
    about = f"{caller} about to call {tool.name}, and the call is real."
    if tool.destructive:
        text = f"{about} It counts as destructive: the server says it may change data."
        return confirm(parent, "Call a destructive tool?", text, "Call it")
    if not tool.unhinted or consents is None:
        return True
    if not consents.get(tool.name):
        text = (
            f"{about} The server does not say whether this tool changes anything. "
            "If you call it, you will not be asked about it again until you reconnect."
        )
        consents[tool.name] = confirm(parent, "Call this tool?", text, "Call it")
    return consents[tool.name]


class ToolList(QWidget):
    def __init__(self, session: LiveSession, chrome: Chrome) -> None:
        super().__init__()
        self._session = session
        self._heading = ElidedLabel(kind="heading")
        self.search = named(
            QLineEdit(placeholderText="Search tools", clearButtonEnabled=True), "Search tools"
        )
        self.list = RowList("Tools", chrome)
        self.setLayout(column(self._heading, self.search, self.list, margins=(16, 12, 10, 10)))
        self.list.chosen.connect(session.choose)
        self.search.textChanged.connect(self._follow)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, words = self._session, self.search.text().casefold().split()
        tools = session.server_info.tools if session.server_info else ()
        rows = [
            Row(
                tool.name,
                tool.name,
                figure="destructive" if tool.destructive else "app" if tool.resource_uri else "",
                figure_role="warning" if tool.destructive else "success",
                tip=tool.description[:_MAX_ABOUT],
            )
            for tool in tools
            if all(word in f"{tool.name} {tool.description}".casefold() for word in words)
        ]
        self._heading.setText(f"TOOLS  {len(tools)}" if session.server_info else "TOOLS")
        self.list.show_rows(rows, session.tool.name if session.tool else None)


class CallForm(QWidget):
    def __init__(self, session: LiveSession) -> None:
        super().__init__()
        self._session = session
        self._tool: Tool | None = None
        self.entries: dict[str, QLineEdit | QComboBox] = {}
        # What was typed for each tool, for when it is chosen again.
        self._typed: dict[str, dict[str, str]] = {}
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistake = label(kind="mistake", wrap=True)
        self.go = QPushButton()
        self.go.setProperty("kind", "primary")
        self.go.clicked.connect(self._call)
        foot = column(self.mistake, self.go, margins=(14, 8, 14, 10))
        self.setLayout(column(self._scroll, foot, gap=0))
        session.changed.connect(self._follow)
        self._follow()

    def _texts(self) -> dict[str, str]:
        return {
            name: entry.currentText() if isinstance(entry, QComboBox) else entry.text()
            for name, entry in self.entries.items()
        }

    def _follow(self) -> None:
        session = self._session
        if session.tool is not self._tool:
            if self._tool:
                self._typed[self._tool.name] = self._texts()
            self._tool, self.entries = session.tool, {}
            self._scroll.setWidget(self._form(self._tool) if self._tool else QWidget())
            order = [*self.entries.values(), self.go]
            for before, entry in zip([self._scroll, *order], order, strict=False):
                self.setTabOrder(before, entry)
            self.mistake.clear()
        self.mistake.setVisible(bool(self.mistake.text()))
        self.go.setText("Calling…" if session.calling else "Call")
        self.go.setEnabled(session.connected and session.tool is not None)

    def _form(self, tool: Tool) -> QWidget:
        head = [label(tool.title or tool.name, "title", wrap=True)]
        head += [label(tool.description[:_MAX_ABOUT], "muted", wrap=True)] if tool.description else []
        groups = []
        for field in fields_of(tool):
            entry = self.entries[field.name] = self._entry(field, self._typed.get(tool.name, {}))
            named(entry, field.name).setAccessibleDescription(field.about)
            about = [label(field.about[:_MAX_ABOUT], "muted", wrap=True)] if field.about else []
            groups.append(
                column(ElidedLabel(field.name + (" *" if field.required else "")), entry, *about, gap=4)
            )
        none = [] if groups else [label("This tool takes no arguments.", "muted", wrap=True)]
        return frame(column(column(*head, gap=4), *groups, *none, STRETCH, margins=(14, 12, 14, 8), gap=14))

    def _entry(self, field: Field, typed: dict[str, str]) -> QLineEdit | QComboBox:
        text = typed.get(field.name, field.start)
        if field.choices:
            choice = QComboBox()
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.addItems([*([] if field.required else [""]), *field.choices])
            choice.setCurrentText(text)
            return choice
        line = QLineEdit(placeholderText=field.hint)
        line.setMaxLength(1 << 20)
        line.setText(text)
        line.setEchoMode(QLineEdit.EchoMode.Password if field.secret else QLineEdit.EchoMode.Normal)
        line.returnPressed.connect(self.go.click)
        return line

    def _call(self) -> None:
        if (tool := self._tool) is None or self._session.calling:
            return
        try:
            arguments = arguments_of(tool, self._texts())
            self.mistake.clear()
            if may_call(self, tool, "You are", self._session.consents) and tool is self._session.tool:
                self._session.start_call(arguments)
        except DesignerError as error:
            self.mistake.setText(str(error))
        self._follow()
