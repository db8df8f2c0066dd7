"""A file's pictures side by side."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView

from core.analysis.translation.media.contact_sheets import CELL, Cell
from studio.rows import paint_advice

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Cells(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self.size = QSize(*CELL)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.cells[index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            (width, height), pixels, tile = cell.image.size, cell.image.tobytes(), QPixmap(self.size)
            tile.fill(Qt.GlobalColor.transparent)
            with QPainter(tile) as painter:
                image = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
                painter.drawImage((tile.width() - width) // 2, tile.height() - height, image)
            return tile
        return cell.title if role == Qt.ItemDataRole.DisplayRole else None


class ContactSheet(QListView):
    def __init__(self) -> None:
        super().__init__()
        self._cells, self._advice = _Cells(), ""
        self.setModel(self._cells)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setUniformItemSizes(True)
        self.setSpacing(4)

    def show_cells(self, cells: list[Cell], advice: str) -> None:
        """`advice` shows if there are none."""
        self._cells.beginResetModel()
        self._cells.cells, self._advice = cells, advice
        if cells:
            self._cells.size = QSize(
                *map(max, zip((64, 1), *(cell.image.size for cell in cells), strict=True))
            )
        self._cells.endResetModel()

    def chosen_run(self) -> tuple[int, int] | None:
        """The numbers of the first and last picture that are selected."""
        rows, cells = sorted(index.row() for index in self.selectedIndexes()), self._cells.cells
        return (cells[rows[0]].numbers[0], cells[rows[-1]].numbers[-1]) if rows else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._cells.cells:
            paint_advice(self.viewport(), self._advice)
