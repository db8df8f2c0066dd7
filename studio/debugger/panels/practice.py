"""A timer with splits, retries and slow motion."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from core.debug.moments import clock_text
from core.debug.practice import Split
from studio.debugger.bookmarks import add_bookmark, retry
from studio.debugger.entry import ScriptLine
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.editors.common.panes import Tools
from studio.rows import Choices, Line, RowList
from studio.theme import code_font
from studio.widgets import label

_SPEEDS = {"Full speed": 1.0, "Half speed": 0.5, "Quarter speed": 0.25, "Tenth speed": 0.1}


class PracticePanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.clock, font = label(), code_font()
        font.setPointSizeF(font.pointSizeF() * 1.6)
        self.clock.setFont(font)
        self.clock.setMinimumWidth(self.clock.fontMetrics().horizontalAdvance("00:00.00 "))
        tools = Tools(self)
        tools.add("Start", "timer-play-outline", self._start, labelled=True)
        tools.add("Reset", "timer-remove-outline", self._reset, labelled=True)
        tools.addSeparator()
        tools.add("Bookmark", "bookmark-plus-outline", lambda: add_bookmark(host), labelled=True)
        tools.add("Retry", "replay", lambda: retry(host), labelled=True)
        self.speed = QComboBox(placeholderText="Fast-forward")
        self.speed.addItems(list(_SPEEDS))
        self.speed.textActivated.connect(lambda text: host.player.driver.set_speed(_SPEEDS[text]))
        advice = "Add splits below. Each falls when its expression is first true, and the best run is kept."
        self.list = RowList(("Split", "When", "Best", "This run", "Lead"), advice, wide=1)
        self.list.choices = self._choices
        self.name = QLineEdit(placeholderText="Name of a split")
        self.name.setMaximumWidth(180)
        self.expression = ScriptLine(host, 'When it falls, such as currentset () = "hall". Enter adds it')
        self.expression.entered.connect(self._add)
        self.add_row(self.clock, tools, self.speed)
        self.column.addWidget(self.list)
        self.add_row(self.name, self.expression, stretch=1)

    def refresh(self) -> None:
        debugger, speed, speeds = self.host.debugger, self.host.player.driver.speed, list(_SPEEDS.values())
        self.clock.setText(clock_text(debugger.practice.elapsed(debugger.session.tick)))
        self.speed.setCurrentIndex(speeds.index(speed) if speed in speeds else -1)
        self.list.show_lines([_line(at, split) for at, split in enumerate(debugger.practice.splits)])

    @property
    def _route(self) -> list[tuple[str, str]]:
        return [(split.name, split.expression) for split in self.host.debugger.practice.splits]

    def _start(self) -> None:
        with self.host.changing() as debugger:
            debugger.practice.start(debugger.session.tick)
        self.host.player.view.setFocus()

    def _reset(self) -> None:
        with self.host.changing() as debugger:
            debugger.practice.reset()

    def _add(self, expression: str) -> None:
        name = self.name.text().strip() or f"Split {len(self._route) + 1}"
        with self.host.changing() as debugger:
            debugger.practice.set_splits([*self._route, (name, expression)])
            self.name.clear()
            self.expression.clear()

    def _choices(self, at: int) -> Choices:
        def use(route: list[tuple[str, str]]) -> None:
            with self.host.changing() as debugger:
                debugger.practice.set_splits(route)

        route = self._route
        earlier = {"Move Up": lambda: use([*route[: at - 1], route[at], route[at - 1], *route[at + 1 :]])}
        return (earlier if at else {}) | {"Remove": lambda: use(route[:at] + route[at + 1 :])}


def _line(at: int, split: Split) -> Line:
    best, time, lead = ("" if ticks is None else clock_text(ticks) for ticks in (*split[2:], split.lead))
    is_behind = (split.lead or 0) > 0
    ink = None if split.lead is None else "error" if is_behind else "accent"
    return Line((split.name, split.expression, best, time, "+" * is_behind + lead), at, ink)
