"""Keeps a script's gutter in step with the debugger.

Three versions of a script can differ: the one that runs, the one last applied, and the draft.
"""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject

from core.debug.breakpoints import line_breakpoint
from core.debug.source.drafts import line_map
from core.debug.source.listing import Listing
from studio.debugger.breakpoint_dialog import BreakpointDialog
from studio.debugger.host import Host
from studio.editors.scripts.gutter import Marks
from studio.editors.scripts.text import ScriptText
from studio.rows import Choices, offer
from studio.widgets import present

T = TypeVar("T")


class Margin(QObject):
    def __init__(self, text: ScriptText, host: Host, apply: Callable[[], bool]) -> None:
        super().__init__(text)
        self.listing: Listing | None = None
        """As last applied."""
        self._text, self._host, self._apply = text, host, apply
        host.changed.connect(self.refresh)
        text.gutter.clicked.connect(self.toggle)
        text.gutter.menu_wanted.connect(lambda line, at: offer(self.choices(line), text.gutter, at))
        text.gutter.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        return False

    def refresh(self) -> None:
        listing, debugger, frame, marks = self.listing, self._host.attached, self._host.frame, Marks()
        if listing is None or not self._text.isVisible():
            return
        if debugger:
            marks.breakpoints = self._moved(listing, debugger.breakpoints.marks(listing))
            if debugger.profiler.covering:
                marks.counts = self._moved(listing, debugger.profiler.coverage(listing).counts)
        if frame and frame.listing and frame.listing.id == listing.id:
            marks.running = next(iter(self._moved(frame.listing, {frame.line: None})), None)
            marks.is_innermost = frame is self._host.stack[0]
        self._text.show_marks(marks)

    def choices(self, line: int) -> Choices:
        if self._host.attached is None:
            return {}
        is_set = line in self._text.gutter.marks.breakpoints
        return {
            "Remove Breakpoint" if is_set else "Add Breakpoint": lambda: self.toggle(line),
            "Condition, Hit Count or Log…": lambda: self._edit(line),
            "Run to This Line": lambda: self.run_to(line),
        }

    def toggle(self, line: int) -> None:
        if found := self._applied(line):
            with self._host.changing() as debugger:
                debugger.breakpoints.toggle(*found)

    def run_to(self, line: int) -> None:
        if found := self._applied(line):
            listing, line = found
            handler = listing.handler_at(line)
            later = [at for at in listing.stoppable_lines(handler.name) if at >= line] if handler else []
            self._host.go(lambda debugger: debugger.run_to(listing.id, min(later, default=line)))

    def _edit(self, line: int) -> None:
        if found := self._applied(line):
            point = self._text.gutter.marks.breakpoints.get(line) or line_breakpoint(*found)
            present(BreakpointDialog(self._host, self._text, point))

    def _applied(self, line: int) -> tuple[Listing, int] | None:
        """The line in the applied script. If only the draft has it, the draft is applied first."""
        if self.listing is None or self._host.attached is None:
            self._host.refused.emit("No game is running under the debugger.")
            return None
        known = line_map(self._text.content, self.listing.text).get(line)
        if known is None and not self._apply():
            return None
        if line_breakpoint(self.listing, known or line) is None:
            self._host.refused.emit("That line never runs: it is outside any handler.")
            return None
        return self.listing, known or line

    def _moved(self, listing: Listing, marks: dict[int, T]) -> dict[int, T]:
        if not marks or listing.text == (content := self._text.content):
            return marks
        lines = line_map(listing.text, content)
        return {lines[line]: mark for line, mark in marks.items() if line in lines}
