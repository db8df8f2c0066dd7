"""The frames of a pose, as a table of steps by degrees."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from core.authoring.editing.troupes.frames import Slot, slots_of
from core.authoring.editing.troupes.sheets import axes
from core.formats.troupes.reader import Pose
from studio.editors.common.keys import is_enter
from studio.editors.common.pictures import paint_thumbnail
from studio.theme import INKS, icon

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_CELL = QSize(62, 62)
_LARGEST_ZOOM = 3


class _Slots(QAbstractTableModel):
    """The longer side runs across. There is always one step more, to add a frame to."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.steps: list[int] = []
        self.degrees: list[int] = []
        self.sprites: dict[Slot, int] = {}
        self.image_of: Callable[[int], QImage] = lambda number: QImage()

    @property
    def steps_across(self) -> bool:
        return len(self.steps) > len(self.degrees)

    def slot(self, index: _Index) -> Slot:
        step, degree = (index.column(), index.row()) if self.steps_across else (index.row(), index.column())
        return Slot(self.steps[step], self.degrees[degree])

    def index_of(self, slot: Slot) -> QModelIndex:
        if slot.step not in self.steps or slot.degree not in self.degrees:
            return _ROOT
        step, degree = self.steps.index(slot.step), self.degrees.index(slot.degree)
        return self.index(degree, step) if self.steps_across else self.index(step, degree)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.degrees if self.steps_across else self.steps)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.steps if self.steps_across else self.degrees)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if (orientation == Qt.Orientation.Horizontal) == self.steps_across:
            return f"Step {self.steps[section] + 1}"
        return f"Deg {self.degrees[section]}"

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDropEnabled
        filled = index.isValid() and self.slot(index) in self.sprites
        return flags | Qt.ItemFlag.ItemIsDragEnabled if filled else flags

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction


class _Painter(QStyledItemDelegate):
    def __init__(self, slots: _Slots) -> None:
        super().__init__(slots)
        self._slots = slots

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, INKS["selection"])
        number, inner = self._slots.sprites.get(self._slots.slot(index)), option.rect.adjusted(4, 4, -4, -4)
        image = QImage() if number is None else self._slots.image_of(number)
        if image.isNull():
            symbol = icon("plus", "muted") if number is None else icon("image-broken-variant", "error")
            symbol.paint(painter, inner.adjusted(16, 16, -16, -16))
            return
        room = inner.size().boundedTo(image.size() * _LARGEST_ZOOM)
        paint_thumbnail(painter, image, inner, room)


class FrameGrid(QTableView):
    """Signals give slots, for the user's acts only."""

    chosen = Signal(object)
    opened = Signal(object)
    dropped = Signal(object)
    """The current frame was dragged there."""

    def __init__(self) -> None:
        super().__init__()
        self.slots, self._quiet = _Slots(self), False
        self.setModel(self.slots)
        self.setItemDelegate(_Painter(self.slots))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTableView.DragDropMode.InternalMove)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header, size in (
            (self.horizontalHeader(), _CELL.width()),
            (self.verticalHeader(), _CELL.height()),
        ):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setDefaultSectionSize(size)
            header.setHighlightSections(False)
        self.doubleClicked.connect(lambda index: self.opened.emit(self.slots.slot(index)))

    @property
    def selection(self) -> list[Slot]:
        return list(map(self.slots.slot, self.selectedIndexes()))

    def show_pose(self, pose: Pose | None, image_of: Callable[[int], QImage]) -> None:
        """`image_of` gives a sprite by its container, or a null image if that is damaged."""
        model, (steps, degrees) = self.slots, axes(pose) if pose else ([], [])
        if pose:
            steps, degrees = [*steps, max(steps, default=-1) + 1], degrees or [0]
        model.sprites = {s: pose.frames[i].sprite for s, i in slots_of(pose.frames).items()} if pose else {}
        model.image_of = image_of
        if (steps, degrees) != (model.steps, model.degrees):
            model.beginResetModel()
            model.steps, model.degrees = steps, degrees
            model.endResetModel()
        self.viewport().update()

    def select(self, slot: Slot) -> None:
        if (index := self.slots.index_of(slot)) != self.currentIndex():
            self._quiet = True
            self.clearSelection()
            self.setCurrentIndex(index)
            self._quiet = False

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._quiet:
            self.chosen.emit(self.slots.slot(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.currentIndex().isValid():
            self.opened.emit(self.slots.slot(self.currentIndex()))
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        under = self.indexAt(event.position().toPoint())
        event.ignore()
        self.stopAutoScroll()
        self.setState(QTableView.State.NoState)
        if under.isValid() and under != self.currentIndex():
            self.dropped.emit(self.slots.slot(under))
