"""The list of breakpoints."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from core.debug.breakpoints import BreakOn, Breakpoint
from core.debug.source.listing import read_listing
from studio.debugger.breakpoint_dialog import BreakpointDialog
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.editors.common.panes import Tools
from studio.rows import Choices, Line, RowList
from studio.widgets import present


class BreakpointsPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        advice = "Click beside a line of a script, or add one for an event, a command or a change of value."
        self.list = RowList(("Stop at", "Hits"), advice)
        self.list.choices = self._choices
        self.list.itemChanged.connect(self._switch)
        self.list.itemActivated.connect(lambda: self._open(self.list.subject))
        tools = Tools(self)
        tools.add("Add…", "plus", lambda: self._edit(None), labelled=True)
        self._needing_one = [
            tools.add("Edit Breakpoint…", "pencil-outline", lambda: self._edit(self.list.subject)),
            tools.add("Remove Breakpoint", "minus", lambda: self._remove(self.list.subject), "Del"),
        ]
        tools.addSeparator()
        self._errors = tools.add("On Errors", "alert-circle-outline", self._toggle_errors, labelled=True)
        self._errors.setCheckable(True)
        self.list.currentItemChanged.connect(self._enable)
        self.column.addWidget(tools)
        self.column.addWidget(self.list)
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        self.list.show_lines(
            [
                Line((self._describe(point), f"{point.hits:,}"), point, checked=point.enabled)
                for point in self.host.debugger.breakpoints
            ]
        )
        self._errors.setChecked(self._on_any_error() is not None)
        self._enable()

    def _describe(self, point: Breakpoint) -> str:
        text = str(point)
        if point.script and (script := self.host.scripts.catalogue.script(point.script)):
            owner = point.owner or self.host.debugger.game.code_page.decode(script.owner.name)
            text = f"{owner}.{point.name}: {point.statement}".removesuffix(": ")
        details = [
            point.condition and f"if {point.condition}",
            f"from hit {point.from_hit}" * (point.from_hit > 1),
            point.log and f"log {point.log}",
        ]
        return ", ".join(filter(None, [text, *details]))

    def _enable(self) -> None:
        for action in self._needing_one:
            action.setEnabled(self.list.subject is not None)

    def _choices(self, point: Breakpoint) -> Choices:
        return {
            "Edit…": lambda: self._edit(point),
            "Remove": lambda: self._remove(point),
            "Remove All": lambda: self._remove(*self.host.debugger.breakpoints),
        }

    def _open(self, point: Breakpoint) -> None:
        if point.script is None:
            self._edit(point)
            return
        with self.host.changing() as debugger:
            self.host.scripts.show(
                point.script, point.line_in(read_listing(debugger.game, point.script)) or 0
            )

    def _edit(self, point: Breakpoint | None) -> None:
        present(BreakpointDialog(self.host, self, point))

    def _remove(self, *points: Breakpoint) -> None:
        with self.host.changing() as debugger:
            for point in points:
                debugger.breakpoints.remove(point)

    def _switch(self, item: QTreeWidgetItem) -> None:
        point = self.list.lines[self.list.indexOfTopLevelItem(item)].subject
        with self.host.changing() as debugger:
            debugger.breakpoints.update(point, enabled=item.checkState(0) == Qt.CheckState.Checked)

    def _on_any_error(self) -> Breakpoint | None:
        points = self.host.debugger.breakpoints
        return next((point for point in points if point.on is BreakOn.ERROR and not point.name), None)

    def _toggle_errors(self) -> None:
        if point := self._on_any_error():
            self._remove(point)
        else:
            with self.host.changing() as debugger:
                debugger.breakpoints.add(Breakpoint(BreakOn.ERROR))
