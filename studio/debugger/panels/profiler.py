"""Where real time goes, and which lines have run."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSplitter

from core.debug.inspection.cells import Cell, Row, Table
from core.debug.profiler import Profiler, Timing
from core.debug.source.listing import ScriptId, read_listing
from core.engine.outputs import TICKS_PER_SECOND
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.editors.common.panes import Tools
from studio.editors.common.time_plot import TimePlot
from studio.inspector.table import StateTable
from studio.theme import INKS

_TICK_MS = 1000 / TICKS_PER_SECOND


class FramePlot(TimePlot):
    """Each column is the slowest of the ticks that fall in it."""

    def __init__(self) -> None:
        super().__init__()
        self.milliseconds: list[float] = []
        self.layers.append(self._paint_ticks)

    def _paint_ticks(self, painter: QPainter) -> None:
        area, times = self.area, self.milliseconds
        if not times:
            return
        # One slow tick, such as the opening of a room, must not flatten the rest.
        top = min(2 * _TICK_MS, max(_TICK_MS, *times))
        scale = (area.height() - self.fontMetrics().height() - 4) / top
        for x in range(self.width()):
            first, last = (int(self.to_seconds(edge) * TICKS_PER_SECOND) for edge in (x, x + 1))
            if slowest := max(times[first : max(last, first + 1)], default=0):
                painter.setPen(INKS["error" if slowest > _TICK_MS else "accent"])
                painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() - min(top, slowest) * scale))
        limit = area.bottom() - _TICK_MS * scale
        painter.setPen(QPen(INKS["muted"], 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(0, limit, self.width(), limit))
        summary = f"Mean {sum(times) / len(times):.2f} ms, worst {max(times):.1f}, of {_TICK_MS:.1f} a tick"
        painter.drawText(QPointF(4, area.top() + self.fontMetrics().ascent()), summary)


class ProfilerPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._lines: dict[str, int] = {}
        self.subject = QComboBox()
        self.subject.addItems(["Time", "Coverage"])
        self.subject.currentIndexChanged.connect(self._change_subject)
        self.measure = QCheckBox("Measure")
        self.measure.clicked.connect(self._switch)
        self.table = StateTable()
        self.table.activated.connect(self._open)
        search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        search.textChanged.connect(self.table.search)
        self.plot = FramePlot()
        tools = Tools(self)
        tools.add("Clear", "broom", self._clear, labelled=True)
        halves = QSplitter(self, childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.plot)
        halves.setSizes([620, 380])
        self.add_row(self.subject, self.measure, tools, search, stretch=3)
        self.column.addWidget(halves, 1)
        self._change_subject()

    def refresh(self) -> None:
        profiler = self.host.debugger.profiler
        self.measure.setChecked(profiler.covering if self._is_coverage else profiler.timing)
        self.table.show_table(self._coverage(profiler) if self._is_coverage else self._times(profiler))
        self.plot.milliseconds = [1000 * seconds for seconds in profiler.tick_seconds]
        self.plot.set_length(max(1, len(profiler.tick_seconds) / TICKS_PER_SECOND))

    @property
    def _is_coverage(self) -> bool:
        return self.subject.currentIndex() == 1

    def _change_subject(self) -> None:
        what = "the lines that run, in each script's gutter too" if self._is_coverage else "where time goes"
        self.table.advice = f"Tick Measure and play to see {what}."
        self.table.horizontalHeader().setSortIndicator(3, Qt.SortOrder.DescendingOrder)
        self.refresh()

    def _times(self, profiler: Profiler) -> Table:
        rows = [self._timing_row(timing) for timing in profiler.timings()]
        return Table(("Handler or command", "Of", "Calls", "Own ms", "Total ms"), rows)

    def _timing_row(self, timing: Timing) -> Row:
        text, key = self.host.debugger.game.code_page.decode, f"{timing.script} {timing.name!r}"
        self._lines[key] = timing.line
        times = (
            Cell(round(seconds * 1e6), f"{seconds * 1000:,.1f}") for seconds in (timing.own, timing.total)
        )
        owner = self._title(timing.script) if timing.script else "the engine"
        cells = [
            Cell(None, text(timing.name)),
            Cell(None, owner),
            Cell(timing.calls, f"{timing.calls:,}"),
            *times,
        ]
        return Row(key, cells, timing.script)

    def _coverage(self, profiler: Profiler) -> Table:
        game, rows = self.host.debugger.game, []
        for script in profiler.covered_scripts():
            if game.has(script.file) and self.host.scripts.catalogue.script(script):
                coverage = profiler.coverage(read_listing(game, script))
                lines, share = len(coverage.counts), coverage.share
                names = Cell(None, self._title(script)), Cell(None, game.file_name(script.file))
                figures = Cell(lines, str(lines)), Cell(round(share * 1000), f"{share:.0%}")
                rows.append(Row(str(script), [*names, *figures], script))
        return Table(("Script", "File", "Lines", "Have run"), rows)

    def _title(self, script: ScriptId) -> str:
        entry = self.host.scripts.catalogue.script(script)
        return entry.title if entry else script.file

    def _switch(self) -> None:
        with self.host.changing() as debugger:
            if self._is_coverage:
                debugger.profiler.covering = self.measure.isChecked()
            else:
                debugger.profiler.timing = self.measure.isChecked()

    def _clear(self) -> None:
        with self.host.changing() as debugger:
            debugger.profiler.clear()

    def _open(self) -> None:
        if (current := self.table.current) and current[0].script:
            self.host.scripts.show(current[0].script, self._lines.get(current[0].key, 0))
