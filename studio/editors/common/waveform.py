"""A sound as a picture, with a playhead and a selection."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen

from core.formats.codecs.sound import Samples
from studio.editors.common.keys import extends, place_after
from studio.editors.common.time_plot import TimePlot
from studio.theme import INKS

_LOUDEST = 16384
"""The codec of the original holds half of full scale."""
_REACH = 4
_KEY_STEPS_IN_VIEW = 50
_MOST_SAMPLES_A_COLUMN = 256


def paint_wave(painter: QPainter, samples: Samples, place: QRectF, within: QRectF, colour: QColor) -> None:
    """The whole sound spans `place`; only the columns inside `within` are worked out."""
    pcm = samples.pcm
    left, right = math.ceil(max(place.left(), within.left())), int(min(place.right(), within.right()))
    if right <= left or not len(pcm):
        return
    per_column = len(pcm) / place.width()
    stride = max(1, int(per_column / _MOST_SAMPLES_A_COLUMN))
    edges = np.minimum((np.arange(left, right + 1) - place.left()) * per_column, len(pcm) - 1).astype(int)
    seen, starts = pcm[edges[0] : edges[-1] + 1 : stride], (edges - edges[0]) // stride
    # Each column reaches the next one's first sample, so that a close view is an unbroken line.
    lows = np.minimum(np.minimum.reduceat(seen, starts)[:-1], seen[starts[1:]])
    highs = np.maximum(np.maximum.reduceat(seen, starts)[:-1], seen[starts[1:]])
    middle, half = place.center().y(), place.height() / 2
    tops, bottoms = ((middle - np.clip(each / _LOUDEST, -1, 1) * half).tolist() for each in (highs, lows))
    painter.setPen(QPen(colour, 1))
    columns = zip(range(left, right), tops, bottoms, strict=True)
    painter.drawLines([QLineF(x, top, x, bottom + 0.5) for x, top, bottom in columns])


class Waveform(TimePlot):
    """A click or an arrow moves the playhead. A drag or Shift selects, and the edges can be dragged."""

    sought = Signal(float)
    selected = Signal()
    """The user has changed `selection`."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(90)
        self.samples: Samples | None = None
        self.selection: tuple[float, float] | None = None
        self._pressed: QPointF | None = None
        self._anchor, self._dragging = 0.0, False
        self.layers.append(self._paint_sound)

    def show_samples(self, samples: Samples | None) -> None:
        """The selection stays if the length does."""
        length = len(samples.pcm) / samples.rate if samples else 1.0
        if samples is None or length != self.length:
            self.selection = None
        self.samples = samples
        self.set_length(length)

    def select(self, selection: tuple[float, float] | None) -> None:
        self.selection = selection
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(500, 160)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.samples:
            far_edge = self._far_edge(event.position().x())
            self._pressed, self._dragging = event.position(), False
            self._anchor = self._time(event) if far_edge is None else far_edge

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._pressed is None:
            on_edge = self._far_edge(x) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.ArrowCursor)
        elif self._dragging or abs(x - self._pressed.x()) >= _REACH:
            self._dragging = True
            start, end = sorted((self._anchor, self._time(event)))
            self._choose((start, end) if end > start else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and not self._dragging:
            self._choose(None)
            self._seek(self._time(event))
        self._pressed = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        now, step = self.playhead or 0, (self.shown[1] - self.shown[0]) / _KEY_STEPS_IN_VIEW
        place = place_after(event, round(now / step), math.ceil(self.length / step))
        if self.samples and place is not None:
            to, ends = min(self.length, place * step), self.selection or (now, now)
            start, end = sorted((max(ends, key=lambda each: abs(each - now)), to))
            self._choose((start, end) if extends(event) and end > start else None)
            self._seek(to)
        elif self.samples and event.matches(QKeySequence.StandardKey.SelectAll):
            self._choose((0, self.length))
        else:
            super().keyPressEvent(event)

    def _choose(self, selection: tuple[float, float] | None) -> None:
        self.select(selection)
        self.selected.emit()

    def _seek(self, seconds: float) -> None:
        self.set_playhead(seconds)
        self.sought.emit(seconds)

    def _time(self, event: QMouseEvent) -> float:
        return max(0.0, min(self.length, self.to_seconds(event.position().x())))

    def _far_edge(self, x: float) -> float | None:
        """If `x` is on an edge of the selection, the other edge."""
        for near, far in (self.selection, self.selection[::-1]) if self.selection else ():
            if abs(self.to_x(near) - x) <= _REACH:
                return far
        return None

    def _paint_sound(self, painter: QPainter) -> None:
        area = self.area
        if self.selection:
            left, right = (max(-1.0, min(area.right() + 1, self.to_x(each))) for each in self.selection)
            painter.setPen(INKS["accent"])
            painter.setBrush(INKS["selection"])
            painter.drawRect(QRectF(left, area.top(), right - left, area.height()))
        painter.setPen(INKS["line"])
        painter.drawLine(QLineF(0, area.center().y(), area.right(), area.center().y()))
        if self.samples:
            left, right = self.to_x(0), self.to_x(self.length)
            place = QRectF(left, area.top() + 4, right - left, area.height() - 8)
            paint_wave(painter, self.samples, place, area, INKS["accent"])
