"""The run as a film strip, to scrub, bookmark and branch from."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QSplitter, QTreeWidgetItem

from core.debug.history.thumbnails import Thumbnail
from core.debug.history.timeline import Timeline
from core.debug.moments import Moment, clock_text
from core.engine.outputs import TICKS_PER_SECOND
from core.formats.codecs.palette import shown_colours
from studio.debugger.bookmarks import add_bookmark, rename_bookmark, retry
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.editors.common.panes import Tools
from studio.editors.common.time_plot import TimePlot
from studio.rows import Choices, Line, RowList
from studio.theme import INKS, tint
from studio.widgets import indexed_image, label

_TALLEST_PICTURE = 84


class FilmStrip(TimePlot):
    scrubbed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self.layers.append(self._paint_run)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._scrub(self.to_seconds(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        now, key = self.playhead or 0, Qt.Key
        step = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        places: dict[int, float] = {
            key.Key_Left: now - step,
            key.Key_Right: now + step,
            key.Key_Home: 0,
            key.Key_End: self.length,
        }
        if event.key() in places:
            self._scrub(places[event.key()])
        else:
            super().keyPressEvent(event)

    def _scrub(self, seconds: float) -> None:
        self.scrubbed.emit(max(0, round(seconds * TICKS_PER_SECOND)))

    def _paint_run(self, painter: QPainter) -> None:
        timeline, area, row = self.timeline, self.area, self.fontMetrics().height() + 4
        if timeline is None or not timeline.thumbnails.pictures:
            return
        rows, columns = timeline.thumbnails.pictures[0].pixels.shape
        height = max(16, min(_TALLEST_PICTURE, area.height() - row))
        width = round(height * columns / rows)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for left in range(0, self.width(), width + 2):
            tick = round(self.to_seconds(left + width / 2) * TICKS_PER_SECOND)
            if picture := timeline.thumbnails.nearest(tick):
                painter.drawImage(QRectF(left, area.top() + row, width, height), _image(picture))
        future = QRectF(area)
        future.setLeft(self.to_x(self.playhead or 0))
        painter.fillRect(future, tint("base", 140))
        for name, moment in timeline.bookmarks.items():
            x, room = (
                self.to_x(moment.tick / TICKS_PER_SECOND),
                self.fontMetrics().horizontalAdvance(name) + 4,
            )
            painter.setPen(QPen(INKS["accent"], 2))
            painter.drawLine(QLineF(x, area.top() + 2, x, area.bottom()))
            painter.drawText(
                QPointF(x + 4 if x + room < self.width() else x - room, area.top() + row - 5), name
            )


def _image(picture: Thumbnail) -> QImage:
    return indexed_image(picture.pixels, shown_colours(picture.palette))


class TimelinePanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.strip = FilmStrip()
        self.strip.scrubbed.connect(lambda tick: self._go_to(Moment(tick)))
        self.bookmarks = RowList(("Bookmark", "At"), "Bookmark a moment to come back to it.")
        self.bookmarks.setHeaderHidden(True)
        self.bookmarks.choices = self._choices
        self.bookmarks.itemActivated.connect(lambda: self._visit(self.bookmarks.subject))
        self.bookmarks.itemChanged.connect(self._rename)
        self.bookmarks.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed)
        tools = Tools(self)
        tools.add("Bookmark", "bookmark-plus-outline", lambda: add_bookmark(host), labelled=True)
        self._branch = tools.add("Branch Here", "source-branch", self._branch_here, labelled=True)
        self._branch.setToolTip("Make this moment the present, and forget what came after it")
        self._advice = label(role="muted")
        self._advice.setMinimumWidth(1)
        halves = QSplitter(self, childrenCollapsible=False)
        halves.addWidget(self.strip)
        halves.addWidget(self.bookmarks)
        halves.setSizes([800, 200])
        self.add_row(tools, self._advice, stretch=1)
        self.column.addWidget(halves, 1)
        self.setFocusProxy(self.strip)

    def refresh(self) -> None:
        debugger = self.host.debugger
        self.strip.timeline = timeline = debugger.timeline
        self.strip.set_length(max(1, timeline.end.tick / TICKS_PER_SECOND))
        self.strip.set_playhead(debugger.session.tick / TICKS_PER_SECOND)
        self._branch.setEnabled(debugger.in_past)
        self._advice.setText(
            "A click, a key or an edit made here starts a branch."
            if debugger.in_past
            else "Click, drag or press ← to go back. Ctrl and the wheel zoom."
        )
        marks = sorted(timeline.bookmarks.items(), key=lambda mark: mark[1])
        self.bookmarks.show_lines(
            [Line((name, clock_text(at.tick)), name, editable=True) for name, at in marks]
        )

    def forget(self) -> None:
        self.strip.timeline = None

    def _go_to(self, moment: Moment) -> None:
        self.host.go(lambda debugger: debugger.travel.go_to(moment))

    def _visit(self, name: str) -> None:
        self._go_to(self.host.debugger.timeline.bookmarks[name])

    def _branch_here(self) -> None:
        with self.host.changing() as debugger:
            debugger.branch()

    def _choices(self, name: str) -> Choices:
        return {
            "Go There": lambda: self._visit(name),
            "Retry from There": lambda: retry(self.host, name),
            "Rename": lambda: self.bookmarks.edit(self.bookmarks.currentIndex().siblingAtColumn(0)),
            "Remove": lambda: self._remove(name),
        }

    def _rename(self, item: QTreeWidgetItem) -> None:
        old, new = self.bookmarks.subject, item.text(0).strip()
        self.bookmarks.forget_lines()
        rename_bookmark(self.host, old, new)

    def _remove(self, name: str) -> None:
        with self.host.changing() as debugger:
            debugger.timeline.unmark(name)
