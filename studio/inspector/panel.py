"""The state of the running game, one table at a time."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from core.debug.inspection.cells import Cell, Row
from core.debug.inspection.tables import Inspector, Subject
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.debugger.questions import break_on_change, last_change, value_choices, watch
from studio.editors.common.panes import Tools
from studio.inspector.table import StateTable
from studio.rows import Choices


class InspectorPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._inspector = Inspector()
        self.subjects = QComboBox()
        self.subjects.addItems([subject.value for subject in Subject])
        self.subjects.currentIndexChanged.connect(self.refresh)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.table = StateTable()
        self.table.choices = self._choices
        self.table.edited.connect(self._edit)
        self.search.textChanged.connect(self.table.search)
        tools = Tools(self)
        self._questions = [
            tools.add("Last Change", "history", lambda: last_change(host, self._expression), labelled=True),
            tools.add("Watch", "eye-outline", lambda: watch(host, self._expression), labelled=True),
            tools.add(
                "Break", "octagon-outline", lambda: break_on_change(host, self._expression), labelled=True
            ),
        ]
        tips = (
            "Go back to the statement that last changed it",
            "Add it to the watches",
            "Stop when it changes",
        )
        for action, tip in zip(self._questions, tips, strict=True):
            action.setToolTip(tip)
        self.table.selectionModel().currentChanged.connect(self._enable)
        self.add_row(self.subjects, self.search, stretch=1)
        self.column.addWidget(self.table)
        self.column.addWidget(tools)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        debugger, subject = self.host.debugger, Subject(self.subjects.currentText())
        self.table.advice = f"The game has no {subject.value.lower()} at present."
        self.table.show_table(self._inspector.table(debugger.session.engine, subject))
        self._enable()

    def forget(self) -> None:
        self._inspector = Inspector()

    def reveal(self, subject: Subject, name: str) -> None:
        self.search.clear()
        self.subjects.setCurrentText(subject.value)
        self.refresh()
        self.table.select(name)

    @property
    def _expression(self) -> str:
        current = self.table.current
        return _expression_of(*current) if current else ""

    def _enable(self) -> None:
        for action in self._questions:
            action.setEnabled(bool(self._expression))

    def _choices(self, row: Row, cell: Cell) -> Choices:
        expression, script = _expression_of(row, cell), row.script
        choices = dict(
            value_choices(self.host, expression) if expression else self.host.lookups([row.cells[0].text])
        )
        if script and script.container:
            choices["Show Its Script"] = lambda: self.host.scripts.show(script)
        return choices

    def _edit(self, row: Row, column: int, typed: str) -> None:
        with self.host.changing() as debugger:
            self.host.run_line(row.cells[column].edit_line(typed, debugger.game.code_page))


def _expression_of(row: Row, cell: Cell) -> str:
    """In a row with only one value, such as a global's, any cell stands for it."""
    known = [each.expression for each in row.cells if each.expression]
    return cell.expression or (known[0] if len(known) == 1 else "")
