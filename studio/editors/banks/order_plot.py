"""A theme's order as a row of waveforms, to select and rearrange."""

import bisect
import itertools
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from core.formats.codecs.sound import Samples
from studio.editors.banks.samples import seconds_of
from studio.editors.common.keys import place_after, reorders
from studio.editors.common.time_plot import TimePlot
from studio.editors.common.waveform import paint_wave
from studio.theme import INKS

_LEAST_DRAG = 5
_BAND = 20


class OrderPlot(TimePlot):
    chosen = Signal(int)
    moved = Signal(int, int)
    sought = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(130)
        self.step = 0
        self.starts = [0.0]
        """Of each step, and last the end."""
        self._steps: Sequence[tuple[str, Samples | None]] = ()
        self._loop = 0
        self._pressed: float | None = None
        self._gap: int | None = None
        self.layers.append(self._paint_steps)

    def show_steps(self, steps: Sequence[tuple[str, Samples | None]], loop: int) -> None:
        self._steps, self._loop = steps, loop
        self.starts = [0.0, *itertools.accumulate(seconds_of(samples) for _, samples in steps)]
        self.select(self.step)
        self.set_length(self.starts[-1] or 1)

    def select(self, step: int) -> None:
        self.step = max(0, min(step, len(self._steps) - 1))
        self.redraw()

    def sizeHint(self) -> QSize:
        return QSize(500, 170)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._steps:
            return
        seconds = min(self.length, self.to_seconds(event.position().x()))
        if event.position().y() < self.area.top():
            self.sought.emit(seconds)
        else:
            self._pressed = event.position().x()
            self.select(bisect.bisect(self.starts, seconds) - 1)
            self.chosen.emit(self.step)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._pressed is not None and abs(x - self._pressed) >= _LEAST_DRAG:
            self._gap = min(range(len(self.starts)), key=lambda gap: abs(self.to_x(self.starts[gap]) - x))
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed = self._gap, None, None
        if gap is not None and (place := gap - (gap > self.step)) != self.step:
            self.moved.emit(self.step, place)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (place := place_after(event, self.step, len(self._steps) - 1)) is None or not self._steps:
            super().keyPressEvent(event)
        elif reorders(event):
            self.moved.emit(self.step, place)
        else:
            self.select(place)
            self.chosen.emit(place)

    def _paint_steps(self, painter: QPainter) -> None:
        area, metrics = self.area, painter.fontMetrics()
        if not self._steps:
            painter.setPen(INKS["muted"])
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, "The order is empty, so nothing plays.")
            return
        near = area.adjusted(-8, 0, 8, 0)
        for step, (name, samples) in enumerate(self._steps):
            left, right = self.to_x(self.starts[step]), self.to_x(self.starts[step + 1])
            block = QRectF(left, area.top() + 4, right - left, area.height() - _BAND - 6)
            if block.intersects(area):
                seen = block.intersected(near).adjusted(0, 0, -1, 0)
                painter.setPen(INKS["accent" if step == self.step else "line"])
                painter.setBrush(INKS["selection" if step == self.step else "window"])
                painter.drawRect(seen)
                words = seen.intersected(area).adjusted(4, 2, -2, 0)
                painter.setPen(INKS["text"])
                text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(words.width()))
                painter.drawText(words, Qt.TextFlag.TextSingleLine, text)
                if samples:
                    paint_wave(
                        painter, samples, block.adjusted(0, metrics.height(), 0, -2), area, INKS["accent"]
                    )
        self._paint_loop(painter, near)
        if self._gap is not None:
            x = self.to_x(self.starts[self._gap])
            painter.setPen(QPen(INKS["text"], 3))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom() - _BAND))

    def _paint_loop(self, painter: QPainter, near: QRectF) -> None:
        left = max(near.left(), self.to_x(self.starts[self._loop]) + 6)
        right, y = min(near.right(), self.to_x(self.starts[-1]) - 6), near.bottom() - _BAND / 2
        if left >= right:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(INKS["warning"], 1.5))
        painter.setBrush(INKS["warning"])
        painter.drawPolyline(
            [QPointF(right, y - 10), QPointF(right, y), QPointF(left, y), QPointF(left, y - 6)]
        )
        painter.drawPolygon([QPointF(left - 3, y - 5), QPointF(left + 3, y - 5), QPointF(left, y - 10)])
        words = QRectF(0, 0, painter.fontMetrics().horizontalAdvance("loops") + 12, _BAND - 4)
        words.moveCenter(QPointF((left + right) / 2, y))
        if words.width() < right - left - 12:
            painter.fillRect(words, INKS["base"])
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, "loops")
