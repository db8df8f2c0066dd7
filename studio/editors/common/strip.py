"""Thumbnails in a row or a grid, drawn off the window's thread and only when they come into view."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.formats.errors import FileError
from studio.editors.common.keys import is_enter
from studio.editors.common.pictures import paint_thumbnail
from studio.theme import INKS, icon

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MARGIN = 5
_WORKER = ThreadPoolExecutor(1, "thumbnails")


class Cell(NamedTuple):
    """`draw` runs on another thread, so it must touch no widget. A `FileError` marks the cell as damaged."""

    id: Hashable
    label: str
    draw: Callable[[], QImage] | None


class _Cells(QAbstractListModel):
    def __init__(self, parent: QListView, size: QSize) -> None:
        super().__init__(parent)
        self.cells: Sequence[Cell] = ()
        self.size = size
        self._images: dict[Hashable, QImage] = {}
        self._jobs: dict[int, Future[QImage] | None] = {}
        self._collector = QTimer(self, interval=25)
        self._collector.timeout.connect(self._collect)

    def replace(self, cells: Sequence[Cell]) -> None:
        """The old thumbnails stay until the new ones are ready, so that an edit does not flicker."""
        for job in filter(None, self._jobs.values()):
            job.cancel()
        self.beginResetModel()
        self.cells, self._jobs = cells, {}
        self._images = {c.id: self._images[c.id] for c in cells if c.draw and c.id in self._images}
        self.endResetModel()

    def image(self, row: int) -> QImage | None:
        cell = self.cells[row]
        if cell.draw and row not in self._jobs:
            self._jobs[row] = _WORKER.submit(_thumbnail, cell.draw, self.size * 2)
            self._collector.start()
        return self._images.get(cell.id)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DecorationRole:
            return self._images.get(self.cells[index.row()].id)
        return self.cells[index.row()].label if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        movable = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | movable

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def _collect(self) -> None:
        for row, job in list(self._jobs.items()):
            if job and job.done():
                self._jobs[row] = None
                self._images[self.cells[row].id] = job.result()
                self.dataChanged.emit(self.index(row), self.index(row))
        if not any(self._jobs.values()):
            self._collector.stop()


def _thumbnail(draw: Callable[[], QImage], most: QSize) -> QImage:
    try:
        image = draw()
    except FileError:
        return QImage()
    if image.isNull() or image.size().boundedTo(most) == image.size():
        return image
    return image.scaled(most, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


class _CellPainter(QStyledItemDelegate):
    def __init__(self, cells: _Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._cells.size + QSize(2 * _MARGIN, 2 * _MARGIN + option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, INKS["selection"])
        inner = option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -2)
        text = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, inner.width())
        painter.setPen(INKS["text"])
        inner.setHeight(self._cells.size.height())
        painter.drawText(inner.translated(0, inner.height() + 3), Qt.AlignmentFlag.AlignHCenter, text)
        image = self._cells.image(index.row())
        if image is None:
            painter.fillRect(inner, INKS["window"])
        elif image.isNull():
            icon("image-broken-variant", "error").paint(painter, inner.adjusted(16, 16, -16, -16))
        else:
            paint_thumbnail(painter, image, inner, inner.size())


class FilmStrip(QListView):
    """One row, or with `grid` as many as it takes. Signals give cells' ids, for the user's acts only."""

    chosen = Signal(object)
    opened = Signal(object)
    deleted = Signal(object)
    moved = Signal(object, int)
    """Dragged, to end up at that place."""

    def __init__(
        self, size: tuple[int, int] = (96, 72), *, grid: bool = False, movable: bool = False
    ) -> None:
        super().__init__()
        self._cells = _Cells(self, QSize(*size))
        self._quiet = False
        self.setModel(self._cells)
        self.setItemDelegate(_CellPainter(self._cells))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(grid)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        if movable:
            self.setDragDropMode(QListView.DragDropMode.InternalMove)
        if not grid:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(size[1] + 2 * _MARGIN + self.fontMetrics().height() + 14)
        self.doubleClicked.connect(lambda: self.opened.emit(self.current))

    @property
    def current(self) -> Any:
        index = self.currentIndex()
        return self._cells.cells[index.row()].id if index.isValid() else None

    def show_cells(self, cells: Sequence[Cell]) -> None:
        """Keeps the current cell, by its id, and the scrolling."""
        current, bars = self.current, (self.horizontalScrollBar(), self.verticalScrollBar())
        places = [bar.value() for bar in bars]
        self._cells.replace(cells)
        self.select(current)
        self.doItemsLayout()
        for bar, place in zip(bars, places, strict=True):
            bar.setValue(place)

    def select(self, id: Hashable) -> None:
        row = next((row for row, cell in enumerate(self._cells.cells) if cell.id == id), -1)
        self._quiet = True
        self.setCurrentIndex(self._cells.index(row))
        self._quiet = False

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._quiet:
            self.chosen.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and self.currentIndex().isValid():
            self.deleted.emit(self.current)
        elif is_enter(event) and self.currentIndex().isValid():
            self.opened.emit(self.current)
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        point, row = event.position().toPoint(), self.currentIndex().row()
        under = self.indexAt(point)
        gap = under.row() + (point.x() > self.visualRect(under).center().x())
        place = gap - (gap > row) if under.isValid() else self._cells.rowCount() - 1
        event.ignore()
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)
        if place != row:
            self.moved.emit(self.current, place)
