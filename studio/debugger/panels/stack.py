"""The running handlers, and the values of the chosen one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.debugger.questions import value_choices
from studio.rows import Line, RowList

_FAR_OFF_SCREEN = 2048


class StackPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.frames = RowList(("Handler", "Of", "Line"), "", wide=1)
        self.values = RowList(("Name", "Value"), "The locals of the chosen handler show here.", wide=1)
        self.values.choices = lambda name: value_choices(host, name, is_local=True)
        self.frames.currentItemChanged.connect(self._choose)
        self.frames.itemClicked.connect(self._choose)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for part in (self.frames, self.values):
            part.setHeaderHidden(True)
            halves.addWidget(part)
        self.column.addWidget(halves)
        self.setFocusProxy(self.frames)

    def refresh(self) -> None:
        host, frame = self.host, self.host.frame
        self.frames.advice = (
            "No handler is running. F11 steps to the next statement."
            if host.paused
            else "Pause with F5, or click beside a line of a script to stop there."
        )
        self.frames.show_lines(
            [
                Line((each.handler, each.me, f"line {each.line}" if each.listing else ""), each)
                for each in host.stack
            ]
        )
        if frame is None:
            self.values.show_lines([])
            return
        self.frames.blockSignals(True)
        self.frames.setCurrentIndex(self.frames.model().index(host.stack.index(frame), 0))
        self.frames.blockSignals(False)
        given = {"me": f'"{frame.me}"', "target": f'"{frame.target}"'}
        self.values.show_lines(
            [
                Line((name, _with_point(value)), name)
                for name, value in (frame.arguments | frame.locals).items()
            ]
            + [Line(pair, pair[0], "muted") for pair in given.items()]
        )

    def _choose(self) -> None:
        if frame := self.frames.subject:
            self.host.choose_frame(frame)


def _with_point(value: str) -> str:
    """A point is only a number to a script, and unreadable as one."""
    x, y = divmod(int(value), 1 << 16) if value.isdecimal() else (0, 0)
    return f"{value}   (as a point: {x}, {y})" if 0 < x < _FAR_OFF_SCREEN and y < _FAR_OFF_SCREEN else value
