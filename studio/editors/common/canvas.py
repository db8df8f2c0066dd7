"""Shapes over a picture, which the mouse selects, moves, resizes and draws."""

import functools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum
from typing import Any

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent

from core.formats.geometry import Rect
from studio.editors.common.keys import ARROWS, extends, is_enter
from studio.editors.common.shape_painting import REACH, is_at, paint_handles, paint_shape
from studio.editors.common.shapes import HANDLES, Box, Handle, Line, Shape, Snapper
from studio.editors.common.viewport import Viewport, area

_Key, _Cursor, _Modifier = Qt.Key, Qt.CursorShape, Qt.KeyboardModifier
_LEAST_DRAG = 3
_FIRST_BOX = Rect(-16, -32, 16, 32)
_Drag = Callable[[QPointF, Snapper], list[Shape]]


class Tool(Enum):
    SELECT = "select"
    BOX = "box"
    POINT = "point"


class Canvas(Viewport):
    """It changes nothing itself: it says what the user did, and the editor shows the shapes afresh.

    A drag is reported when it ends, and so is one undo step.
    """

    selected = Signal(object)
    """The ids that the user has selected."""
    changed = Signal(object, object)
    """The moved or resized shapes, and a merge key that makes one step of nudges in a row."""
    dragging = Signal(object)
    """The shapes so far, for a preview; none when the drag is over."""
    drawn = Signal(object)
    """A `Rect` within the picture."""
    placed = Signal(int, int)
    opened = Signal(object)
    deleted = Signal(object)
    """The selected ids."""
    hovered = Signal(int, int)
    tool_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shapes: Sequence[Shape] = ()
        self.selection: list[Any] = []
        self.tool = Tool.SELECT
        self.snapping = True
        self._pressed = QPointF()
        self._drag: _Drag | None = None
        self._dragged: list[Shape] = []
        self._panning = self._space = False

    def show_shapes(self, shapes: Sequence[Shape]) -> None:
        """Later ones are on top. The selection is kept, by id."""
        self.shapes = shapes
        self.select(self.selection)
        self.update()

    def select(self, ids: Iterable[Hashable]) -> None:
        known = {shape.id for shape in self.shapes} - {None}
        before, self.selection = self.selection, [id for id in ids if id in known]
        if self.selection != before:
            self.update()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.setCursor(_Cursor.ArrowCursor if tool is Tool.SELECT else _Cursor.CrossCursor)
        self.tool_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        dragged = {shape.id: shape for shape in self._dragged}
        shapes = [shape if shape.id is None else dragged.get(shape.id, shape) for shape in self.shapes]
        with QPainter(self) as painter:
            for shape in sorted(shapes, key=lambda shape: shape.id in self.selection):
                paint_shape(painter, self, shape, shape.id in self.selection)
            if None in dragged:
                paint_shape(painter, self, dragged[None], False)
            elif (box := self._resizable()) and not self._dragged:
                paint_handles(painter, self, box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = point = event.position()
        left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (left and self._space):
            self._panning = True
        elif not left:
            self._end_drag()
        elif self.tool is Tool.POINT:
            self.placed.emit(*self._pixel(point))
        elif (box := self._resizable()) and (handle := self._handle_at(point)):
            self._drag = lambda to, snap: [box.resized(handle, *snap.point(*self._corner(to)))]
        elif self.tool is Tool.SELECT and (shape := self._shape_at(point)):
            if event.modifiers() & _Modifier.ShiftModifier:
                others = [id for id in self.selection if id != shape.id]
                self._choose(others if shape.id in self.selection else [*others, shape.id])
            elif shape.id not in self.selection:
                self._choose([shape.id])
            self._drag = self._move
        else:
            if not event.modifiers() & _Modifier.ShiftModifier:
                self._choose([])
            self._drag = self._band

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        self.hovered.emit(*self._pixel(point))
        if self._panning:
            self.pan(point - self._pressed)
            self._pressed = point
        elif self._drag is None:
            self.setCursor(self._cursor_at(point))
        elif self._dragged or (point - self._pressed).manhattanLength() >= _LEAST_DRAG:
            free = bool(event.modifiers() & _Modifier.ControlModifier) or not self.snapping
            still = [s.bounds for s in self.shapes if s.id not in self.selection and not isinstance(s, Line)]
            self._dragged = self._drag(
                point, Snapper([] if free else [self.bounds, *still], REACH / self.zoom)
            )
            self.dragging.emit([shape for shape in self._dragged if shape.id is not None])
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged = self._dragged
        self._end_drag()
        if not dragged:
            return
        if dragged[0].id is not None:
            self.changed.emit(dragged, None)
        elif self.tool is Tool.SELECT:
            band = area(dragged[0].bounds)
            inside = [s.id for s in self.shapes if band.intersects(area(s.bounds).adjusted(0, 0, 0.1, 0.1))]
            self._choose(dict.fromkeys([*self.selection, *inside]))
        elif not (rect := dragged[0].bounds.clipped(self.bounds)).empty:
            self.use(Tool.SELECT)
            self.drawn.emit(rect)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        shape = self._shape_at(event.position()) if self.tool is Tool.SELECT else None
        if shape and event.button() == Qt.MouseButton.LeftButton:
            self._end_drag()
            self.opened.emit(shape.id)
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == _Key.Key_Space:
            self._space = True
        elif key == _Key.Key_Escape:
            self._end_drag()
            self.use(Tool.SELECT)
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._choose(shape.id for shape in self.shapes)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.selection:
            self.deleted.emit(list(self.selection))
        elif key in ARROWS and (shapes := self._movable()):
            step = 10 if extends(event) else 1
            dx, dy = (step * each for each in ARROWS[key])
            self.changed.emit([shape.moved(dx, dy) for shape in shapes], ("nudge", *self.selection))
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            self._choose_next(1 if key == _Key.Key_PageDown else -1)
        elif is_enter(event) and self.tool is not Tool.SELECT:
            self._use_tool_in_the_middle()
        elif is_enter(event) and self.selection:
            self.opened.emit(self.selection[-1])
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._space &= event.key() != _Key.Key_Space or event.isAutoRepeat()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False
        self._end_drag()

    def _move(self, to: QPointF, snapper: Snapper) -> list[Shape]:
        shapes = self._movable()
        if not shapes:
            return []
        by = (to - self._pressed) / self.zoom
        whole = functools.reduce(Rect.joined, (shape.bounds for shape in shapes))
        dx, dy = snapper.shift(whole, round(by.x()), round(by.y()))
        return [shape.moved(dx, dy) for shape in shapes]

    def _band(self, to: QPointF, snapper: Snapper) -> list[Shape]:
        (left, top), (right, bottom) = (snapper.point(*self._corner(each)) for each in (self._pressed, to))
        return [Box(None, Rect(top, left, bottom, right), colour="white")]

    def _end_drag(self) -> None:
        if self._dragged:
            self.dragging.emit([])
        self._drag, self._dragged, self._panning = None, [], False
        self.update()

    def _choose(self, ids: Iterable[Hashable]) -> None:
        self.select(ids)
        self.selected.emit(list(self.selection))

    def _choose_next(self, sense: int) -> None:
        if ids := [shape.id for shape in self.shapes if shape.id is not None][::sense]:
            after = ids.index(self.selection[-1]) + 1 if self.selection else 0
            self._choose([ids[after % len(ids)]])

    def _use_tool_in_the_middle(self) -> None:
        x, y = self._pixel(QPointF(self.rect().center()))
        if self.tool is Tool.POINT:
            self.placed.emit(x, y)
        elif not (rect := _FIRST_BOX.moved(x, y).clipped(self.bounds)).empty:
            self.use(Tool.SELECT)
            self.drawn.emit(rect)

    def _movable(self) -> list[Shape]:
        return [shape for shape in self.shapes if shape.id in self.selection and not shape.fixed]

    def _resizable(self) -> Box | None:
        shapes = self._movable() if self.tool is Tool.SELECT else []
        return shapes[0] if len(shapes) == 1 and isinstance(shapes[0], Box) and shapes[0].resizable else None

    def _shape_at(self, point: QPointF) -> Shape | None:
        """A selected shape comes first, so that it can be dragged from under others."""
        under = [s for s in reversed(self.shapes) if s.id is not None and is_at(self, s, point)]
        if not under:
            return None
        chosen = next((shape for shape in under if shape.id in self.selection), under[0])
        # Unless it would swallow a smaller one that lies on it.
        return (
            under[0] if chosen.bounds.joined(under[0].bounds) == chosen.bounds != under[0].bounds else chosen
        )

    def _handle_at(self, point: QPointF) -> Handle | None:
        box = self._resizable()
        if box is None:
            return None
        size = self.widget_rect(box.bounds)
        # The middle of a small box is left for moving it.
        reach = min(REACH, max(2, min(size.width(), size.height()) / 3))
        offsets = {handle: self.to_widget(*box.handle_point(handle)) - point for handle in HANDLES}
        return next((h for h, off in offsets.items() if max(abs(off.x()), abs(off.y())) <= reach), None)

    def _cursor_at(self, point: QPointF) -> Qt.CursorShape:
        if self.tool is not Tool.SELECT:
            return _Cursor.CrossCursor
        if handle := self._handle_at(point):
            if all(handle):
                return _Cursor.SizeFDiagCursor if handle[0] == handle[1] else _Cursor.SizeBDiagCursor
            return _Cursor.SizeHorCursor if handle[0] else _Cursor.SizeVerCursor
        shape = self._shape_at(point)
        return _Cursor.SizeAllCursor if shape and not shape.fixed else _Cursor.ArrowCursor

    def _pixel(self, point: QPointF) -> tuple[int, int]:
        at = self.to_picture(point)
        return math.floor(at.x()), math.floor(at.y())

    def _corner(self, point: QPointF) -> tuple[int, int]:
        at = self.to_picture(point)
        return round(at.x()), round(at.y())
