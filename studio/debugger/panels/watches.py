"""Expressions whose values are always in view."""

from studio.debugger.entry import ScriptLine
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.debugger.questions import uses_locals, value_choices, watch
from studio.editors.common.panes import Tools
from studio.rows import Choices, Line, RowList


class WatchesPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.entry = ScriptLine(host, "Expression to watch")
        self.entry.entered.connect(self._add)
        advice = 'Type an expression above, such as a global or propowner ("key"), and press Enter.'
        self.list = RowList(("Expression", "Value"), advice, wide=1)
        self.list.choices = self._choices
        self.list.itemActivated.connect(lambda: self._edit(self.list.subject))
        tools = Tools(self.list)
        tools.add("Remove Watch", "minus", lambda: self._remove(self.list.subject), "Del")
        self.add_row(self.entry, tools, stretch=0)
        self.column.addWidget(self.list)
        self.setFocusProxy(self.entry)

    def refresh(self) -> None:
        debugger = self.host.debugger
        readings = debugger.watches.read(debugger.session.engine, self.host.depth)
        self.list.show_lines(
            [Line(each[:2], each.expression, "muted" if each.failed else None) for each in readings]
        )

    def _choices(self, expression: str) -> Choices:
        asked = value_choices(self.host, expression, is_local=uses_locals(self.host, expression))
        return {**asked, "Edit": lambda: self._edit(expression), "Remove": lambda: self._remove(expression)}

    def _add(self, expression: str) -> None:
        watch(self.host, expression)
        if expression in self.host.debugger.watches.expressions:
            self.entry.clear()

    def _edit(self, expression: str) -> None:
        self._remove(expression)
        self.entry.setText(expression)
        self.entry.setFocus()

    def _remove(self, expression: str | None) -> None:
        with self.host.changing() as debugger:
            debugger.watches.set([each for each in debugger.watches.expressions if each != expression])
