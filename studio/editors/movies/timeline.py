"""A segment's frames, sounds and cues against time."""

import itertools
import statistics
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen

from core.engine.outputs import TICKS_PER_SECOND
from studio.editors.common.keys import extends, place_after, reorders
from studio.editors.common.time_plot import TimePlot
from studio.editors.movies.lane_painting import LanePainter
from studio.editors.movies.lanes import LEAST_HEIGHT, Lanes
from studio.editors.movies.stills import Stills
from studio.editors.movies.view import Place, SegmentView
from studio.theme import INKS

_REACH = 4
_FEWEST_IN_VIEW, _MOST_IN_VIEW = 10, 28
"""Frames of the usual length, when a segment is first shown."""
_MARGIN = 1.06
"""Room after the last frame, into which it can be stretched."""
_Proposal = tuple[float, str, Callable[[], object]]
"""Where a drag would end in seconds, that in words, and what to do then."""


class Timeline(TimePlot):
    """It changes nothing itself, and signals only what the user does."""

    frames_chosen = Signal(object, int)
    """A range, and the frame of it to show."""
    chosen = Signal(object)
    """The `Place` of a sound, chunk or cue."""
    moved = Signal(object, int)
    retimed = Signal(object, int)
    sound_shifted = Signal(int, int)
    cue_moved = Signal(int, int)
    deleted = Signal()

    def __init__(self, stills: Stills) -> None:
        super().__init__()
        self.setMinimumHeight(round(self.area.top()) + LEAST_HEIGHT + 12)
        self._stills = stills
        self._view: SegmentView | None = None
        self._run, self._frame, self._place = range(1), 0, Place("frame", 0)
        self._pressed = QPointF()
        self._drag: Callable[[float], _Proposal | None] | None = None
        self._proposal: _Proposal | None = None
        self._click: Callable[[], object] | None = None
        self.layers.append(self._paint_lanes)
        stills.thumbnails_ready.connect(self.redraw)

    def show_segment(self, view: SegmentView) -> None:
        another, self._view = self._view is None or self._view.at != view.at, view
        self.lanes = lanes = Lanes(self, view)
        usual = statistics.median(end - start for start, end in itertools.pairwise(lanes.starts))
        self.set_length(max([lanes.starts[-1], *lanes.cues, _FEWEST_IN_VIEW * usual]) * _MARGIN)
        if another:
            self.show_range(0, usual * max(_FEWEST_IN_VIEW, min(len(view.logics), _MOST_IN_VIEW)) * _MARGIN)

    def select(self, run: range, frame: int, place: Place) -> None:
        self._run, self._frame, self._place = run, frame, place
        self.set_playhead(self.lanes.starts[frame])
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._view is None:
            return
        self._pressed = point = event.position()
        lanes, frame = self.lanes, self.lanes.frame_at(point.x())
        cue = next((i for i in range(len(lanes.cues)) if lanes.cue_rect(i).contains(point)), None)
        clip = next((clip for clip in lanes.clips if lanes.clip_rect(clip).contains(point)), None)
        if cue is not None:
            self.chosen.emit(Place("cue", cue))
            self._drag = lambda x: self._cue_to(cue, x)
        elif clip:
            self._click = lambda: self.chosen.emit(clip.place)
            self._drag = lambda x: None if clip.frame is None else self._sound_to(clip.frame, x)
        elif (edge := self._edge_at(point)) is not None:
            self._drag = lambda x: self._edge_to(edge, x)
            self._click = lambda: self._choose(frame)
        elif not self._is_on_frames(point):
            self._choose(frame)
            self._drag = self._scrub
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._choose(frame, extend=True)
        else:
            self._click, self._drag = lambda: self._choose(frame), self._frames_to
            if frame not in self._run:
                self._choose(frame)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._drag is None:
            on_edge = self._view is not None and self._edge_at(point) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.ArrowCursor)
        elif self._click is None or abs(point.x() - self._pressed.x()) >= _REACH:
            self._click = None
            if beyond := point.x() - max(0, min(self.width(), point.x())):
                step = (self.to_seconds(beyond) - self.shown[0]) / 2
                self.show_range(self.shown[0] + step, self.shown[1] + step)
            self._proposal = self._drag(point.x())
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        act = self._proposal[2] if self._proposal else self._click
        self._drag = self._proposal = self._click = None
        self.redraw()
        if act:
            act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last = Qt.Key, len(self.lanes.starts) - 2
        if (
            reorders(event)
            and (place := place_after(event, self._run.start, last + 1 - len(self._run))) is not None
        ):
            self.moved.emit(self._run, place)
        elif (frame := place_after(event, self._frame, last)) is not None:
            self._choose(frame, extend=extends(event))
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.frames_chosen.emit(range(last + 1), self._frame)
        elif event.key() in (key.Key_Delete, key.Key_Backspace):
            self.deleted.emit()
        elif event.key() == key.Key_Escape:
            self._drag = self._proposal = self._click = None
            self.redraw()
        else:
            super().keyPressEvent(event)

    def _choose(self, frame: int, *, extend: bool = False) -> None:
        far_end = self._run[-1] if self._frame == self._run[0] else self._run[0]
        first, last = sorted((far_end if extend else frame, frame))
        self.frames_chosen.emit(range(first, last + 1), frame)

    def _is_on_frames(self, point: QPointF) -> bool:
        lane = self.lanes.frames_rect(self._run)
        return lane.top() <= point.y() <= lane.bottom()

    def _edge_at(self, point: QPointF) -> int | None:
        """The frame whose right edge is there, if it is wide enough to be told from its edge."""
        frame = self.lanes.frame_at(point.x() - _REACH)
        cell = self.lanes.frames_rect(range(frame, frame + 1))
        near = abs(cell.right() - point.x()) <= _REACH and cell.width() >= 4 * _REACH
        return frame if near and self._is_on_frames(point) else None

    def _scrub(self, x: float) -> None:
        if (frame := self.lanes.frame_at(x)) != self._frame:
            self._choose(frame)

    def _frames_to(self, x: float) -> _Proposal | None:
        starts, run, gap = self.lanes.starts, self._run, self.lanes.frame_at(x)
        gap += self.to_seconds(x) > (starts[gap] + starts[gap + 1]) / 2
        if run.start <= gap <= run.stop:
            return None
        place = gap - len(run) * (gap > run.start)
        return starts[gap], f"to frame {place + 1}", lambda: self.moved.emit(run, place)

    def _edge_to(self, frame: int, x: float) -> _Proposal:
        start, run = self.lanes.starts[frame], self._run if frame in self._run else range(frame, frame + 1)
        shortest = max(1, self._view.segment.header.shortest_duration) if self._view else 1
        ticks = max(shortest, round((self.to_seconds(x) - start) * TICKS_PER_SECOND))
        words = f"{ticks} ticks" + " each" * (len(run) > 1)
        return start + ticks / TICKS_PER_SECOND, words, lambda: self.retimed.emit(run, ticks)

    def _sound_to(self, frame: int, x: float) -> _Proposal:
        to = self.lanes.frame_at(self.to_x(self.lanes.starts[frame]) + x - self._pressed.x() + _REACH)
        return self.lanes.starts[to], f"from frame {to + 1}", lambda: self.sound_shifted.emit(frame, to)

    def _cue_to(self, cue: int, x: float) -> _Proposal:
        seconds = self.lanes.cues[cue] + self.to_seconds(x) - self.to_seconds(self._pressed.x())
        tick = max(0, round(seconds * TICKS_PER_SECOND))
        return tick / TICKS_PER_SECOND, f"at tick {tick}", lambda: self.cue_moved.emit(cue, tick)

    def _paint_lanes(self, painter: QPainter) -> None:
        if self._view is None:
            return
        LanePainter(self.lanes, self._stills).paint(painter, self._run, self._place)
        if self._proposal:
            x, words, area = self.to_x(self._proposal[0]), self._proposal[1], self.area
            painter.setPen(QPen(INKS["text"], 2))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
            width = painter.fontMetrics().horizontalAdvance(words) + 10
            flag = QRectF(min(x, area.right() - width), area.top(), width, painter.fontMetrics().height())
            painter.fillRect(flag, INKS["text"])
            painter.setPen(INKS["base"])
            painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, words)
