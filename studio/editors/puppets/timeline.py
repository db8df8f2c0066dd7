"""What each layer shows during a line, over the line's waveform."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from core.formats.codecs.sound import Samples
from core.formats.puppets.layout import RECORDS_A_SECOND
from studio.editors.common.keys import ARROWS, extends, place_after
from studio.editors.common.time_plot import TimePlot
from studio.editors.common.waveform import paint_wave
from studio.theme import INKS

_LEAST_LANE, _MOST_LANE, _LEAST_WAVE, _RULER_AND_BAR = 13, 24, 40, 42


class Lane(NamedTuple):
    """`pictures` has one for each record, and is negative where the layer is hidden."""

    layer: int
    name: str
    pictures: Sequence[int]


class Timeline(TimePlot):
    """A click in a lane selects a run of one picture, and a drag or Shift any `span` of records."""

    sought = Signal(int)
    """The record under the mouse. `layer` and `span` may have changed too."""

    def __init__(self) -> None:
        super().__init__()
        self.layer: int | None = None
        self.span = range(0)
        self._lanes: Sequence[Lane] = ()
        self._voice: Samples | None = None
        self._count = 1
        self._pressed: int | None = None
        self.layers.append(self._paint_lanes)

    def show_line(self, lanes: Sequence[Lane], voice: Samples | None, count: int) -> None:
        self._lanes, self._voice, self._count = lanes, voice, count
        self.span = range(min(self.span.start, count), min(self.span.stop, count))
        self.setMinimumHeight(_RULER_AND_BAR + _LEAST_WAVE + _LEAST_LANE * len(lanes))
        self.set_length(max(count / RECORDS_A_SECOND, len(voice.pcm) / voice.rate if voice else 0))

    def cell(self, layer: int, span: range) -> QRectF:
        row = [lane.layer for lane in self._lanes].index(layer)
        left, right = (self.to_x(record / RECORDS_A_SECOND) for record in (span.start, span.stop))
        return QRectF(left, self.area.top() + row * self._lane_height, right - left, self._lane_height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        record, row = self._record(event), int((event.position().y() - self.area.top()) // self._lane_height)
        self._pressed, self.span = None, range(0)
        if 0 <= row < len(self._lanes):
            self._pressed, self.layer = record, self._lanes[row].layer
            self.span = next((span for span, _ in _runs(self._lanes[row]) if record in span), range(0))
        self._seek(record)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            record = self._record(event)
            if self._pressed is not None and record != self._pressed:
                self.span = range(min(record, self._pressed), max(record, self._pressed) + 1)
            self._seek(record)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        record, layers = int((self.playhead or 0) * RECORDS_A_SECOND), [lane.layer for lane in self._lanes]
        if (to := place_after(event, record, self._count - 1)) is not None:
            ends = (self.span[0], self.span[-1]) if self.span else (record,)
            first, last = sorted((max(ends, key=lambda each: abs(each - record)), to))
            self.span = range(first, last + 1) if extends(event) else range(0)
            self._seek(to)
        elif event.key() in ARROWS and layers:
            row = layers.index(self.layer) + ARROWS[event.key()][1] if self.layer in layers else 0
            self.layer = layers[row % len(layers)]
            self._seek(record)
        else:
            super().keyPressEvent(event)

    @property
    def _lane_height(self) -> int:
        spare = (self.area.height() - _LEAST_WAVE) / max(1, len(self._lanes))
        return max(_LEAST_LANE, min(_MOST_LANE, int(spare)))

    def _record(self, event: QMouseEvent) -> int:
        return max(0, min(self._count - 1, int(self.to_seconds(event.position().x()) * RECORDS_A_SECOND)))

    def _seek(self, record: int) -> None:
        self.sought.emit(record)
        self.redraw()

    def _paint_lanes(self, painter: QPainter) -> None:
        area, font = self.area, self.font()
        font.setPixelSize(min(11, self._lane_height - 2))
        painter.setFont(font)
        for lane in self._lanes:
            self._paint_lane(painter, lane)
        wave = area.adjusted(0, self._lane_height * len(self._lanes) + 3, 0, -3)
        if self._voice and self._voice.pcm.any():
            wave.setLeft(self.to_x(0))
            wave.setRight(self.to_x(len(self._voice.pcm) / self._voice.rate))
            paint_wave(painter, self._voice, wave, area, INKS["accent"])
        else:
            painter.setPen(INKS["muted"])
            painter.drawText(
                wave, Qt.AlignmentFlag.AlignCenter, "Silent. Replace the Voice gives it a recording."
            )
        if self.span and self.layer in [lane.layer for lane in self._lanes] and self.layer is not None:
            painter.setPen(QPen(INKS["text"], 2))
            painter.drawRect(self.cell(self.layer, self.span).adjusted(1, 1, -1, -1))

    def _paint_lane(self, painter: QPainter, lane: Lane) -> None:
        painter.setPen(INKS["text"])
        for span, picture in _runs(lane):
            box = self.cell(lane.layer, span).intersected(self.area).adjusted(0, 1, 0, -1)
            if picture >= 0 and box.width() > 0:
                painter.fillRect(box, QColor.fromHsv((205 + 67 * picture) % 360, 150, 210, 95))
                if box.width() > painter.fontMetrics().horizontalAdvance(str(picture + 1)) + 2:
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(picture + 1))
        tag = self.cell(lane.layer, range(0)).adjusted(0, 1, 0, -1)
        tag.setRight(self.area.right())
        tag.setLeft(tag.right() - painter.fontMetrics().horizontalAdvance(lane.name) - 12)
        painter.fillRect(tag, INKS["selection" if lane.layer == self.layer else "window"])
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, lane.name)


def _runs(lane: Lane) -> list[tuple[range, int]]:
    runs, start = [], 0
    for picture, same in itertools.groupby(lane.pictures):
        runs.append((span := range(start, start + len(list(same))), picture))
        start = span.stop
    return runs
