"""A stretch of time with a ruler and a playhead. Importing pyqtgraph is slow, so only editors import this."""

from collections.abc import Callable

# Before pyqtgraph, which takes whichever Qt binding is already loaded.
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QVBoxLayout, QWidget

from studio.theme import INKS

# isort: split
import pyqtgraph

_SHORTEST_SPAN = 0.01
_BAR_STEPS = 10_000


def clock_text(seconds: float, decimals: int = 2) -> str:
    minutes, rest = divmod(round(max(0.0, seconds), decimals), 60)
    return f"{minutes:.0f}:{rest:0{decimals + 3 if decimals else 2}.{decimals}f}"


class _Ruler(pyqtgraph.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        decimals = sum(spacing < limit for limit in (0.99, 0.099, 0.0099))
        return [clock_text(value, decimals) for value in values]


class _View(pyqtgraph.GraphicsView):  # type: ignore[misc]
    """Only a ruler: a whole `PlotWidget` is slow to make, with its menus and three more axes."""

    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ruler = _Ruler("top", maxTickLength=4)
        self.ruler.setHeight(self.fontMetrics().height() + 10)
        self.setCentralItem(self.ruler)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        self._paint(painter)
        painter.restore()


class TimePlot(QWidget):
    """Times are seconds. The wheel scrolls, and zooms with Ctrl. Mouse events come to this widget."""

    range_changed = Signal()

    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.length = 1.0
        self.playhead: float | None = None
        self.shown = (0.0, 1.0)
        self.layers: list[Callable[[QPainter], None]] = []
        """Each paints within `area`, in the widget's own coordinates."""
        self._graphics = _View(self._paint)
        self._ruler = self._graphics.ruler
        self._ruler.setStyle(maxTextLevel=0, maxTickLevel=1, tickTextOffset=0)
        self._ruler.setTickDensity(1.4)
        self._bar = QScrollBar(Qt.Orientation.Horizontal)
        self._bar.valueChanged.connect(self._scroll)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._graphics, 1)
        column.addWidget(self._bar)
        self._take_colours()
        self.fit()

    @property
    def area(self) -> QRectF:
        """Below the ruler."""
        return QRectF(self._graphics.rect()).adjusted(0, self._ruler.maximumHeight(), 0, 0)

    def to_x(self, seconds: float) -> float:
        start, end = self.shown
        return (seconds - start) / (end - start) * self.width()

    def to_seconds(self, x: float) -> float:
        start, end = self.shown
        return start + x / max(1, self.width()) * (end - start)

    def set_length(self, seconds: float) -> None:
        """A view of the whole stays one."""
        whole, self.length = self.shown == (0, self.length), max(seconds, _SHORTEST_SPAN)
        self.show_range(*((0, self.length) if whole else self.shown))

    def set_playhead(self, seconds: float | None) -> None:
        """The view turns the page when it leaves."""
        if seconds != self.playhead:
            self.playhead = seconds
            if seconds is not None:
                self.bring_into_view(seconds, seconds)
            self.redraw()

    def bring_into_view(self, start: float, end: float) -> None:
        left, right = self.shown
        if end < left or start > right:
            margin = (right - left) / 10
            self.show_range(start - margin, start - margin + right - left)

    def show_range(self, start: float, end: float) -> None:
        span = max(_SHORTEST_SPAN, min(end - start, self.length))
        start = max(0.0, min(start, self.length - span))
        self.shown = start, start + span
        # Even the same range would have the ruler worked out afresh, which is half of a painting.
        if tuple(self._ruler.range) != self.shown:
            self._ruler.setRange(*self.shown)
        page = round(_BAR_STEPS * span / self.length)
        self._bar.blockSignals(True)
        self._bar.setRange(0, _BAR_STEPS - page)
        self._bar.setPageStep(page)
        self._bar.setSingleStep(max(1, page // 10))
        self._bar.setValue(round(_BAR_STEPS * start / self.length))
        self._bar.blockSignals(False)
        self.range_changed.emit()
        self.redraw()

    def fit(self) -> None:
        self.show_range(0, self.length)

    def zoom(self, factor: float, about: float | None = None) -> None:
        """By default about the playhead, if it is in view."""
        start, end = self.shown
        if about is None:
            seen = self.playhead is not None and start <= self.playhead <= end
            about = self.playhead if seen and self.playhead is not None else (start + end) / 2
        self.show_range(about - (about - start) / factor, about + (end - about) / factor)

    def redraw(self) -> None:
        self._graphics.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = (event.angleDelta().y() or event.angleDelta().x()) / 120
        start, end = self.shown
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.4**notches, self.to_seconds(event.position().x()))
        else:
            step = notches * (end - start) / 8
            self.show_range(start - step, end - step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "-"):
            self.zoom(2 if event.text() == "+" else 0.5)
        elif event.text() == "0":
            self.fit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._take_colours()

    def _take_colours(self) -> None:
        self._graphics.setBackground(INKS["base"])
        self._ruler.setPen(INKS["line"])
        self._ruler.setTickPen(INKS["muted"])
        self._ruler.setTextPen(INKS["muted"])

    def _scroll(self, value: int) -> None:
        start = value * self.length / _BAR_STEPS
        self.show_range(start, start + self.shown[1] - self.shown[0])

    def _paint(self, painter: QPainter) -> None:
        area = self.area
        for layer in self.layers:
            painter.save()
            layer(painter)
            painter.restore()
        if self.playhead is not None:
            x, top = self.to_x(self.playhead), area.top()
            painter.setPen(QPen(INKS["error"], 1))
            painter.setBrush(INKS["error"])
            painter.drawLine(QLineF(x, top, x, area.bottom()))
            painter.drawPolygon([QPointF(x - 4, top - 5), QPointF(x + 4, top - 5), QPointF(x, top)])
