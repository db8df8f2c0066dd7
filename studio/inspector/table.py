"""A searchable, sortable table of values that can be edited in place. It needs no running game."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.debug.inspection.cells import Cell, Row, Table
from studio.context_menus import on_context_menu
from studio.rows import SMALLEST, Choices, offer, paint_advice, plain_tip
from studio.theme import INKS, tint

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_ANSWERED = (_Role.DisplayRole, _Role.EditRole, _Role.BackgroundRole, _Role.ForegroundRole, _Role.ToolTipRole)
_USUAL = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _USUAL | Qt.ItemFlag.ItemIsEditable
_WIDEST = 180


class _Cells(QAbstractTableModel):
    typed = Signal(object, int, str)

    def __init__(self) -> None:
        super().__init__()
        self.table = Table((), [])

    def show(self, table: Table) -> bool:
        """Whether the rows are other ones than before."""
        old = self.table
        if table.columns == old.columns and [row.key for row in table.rows] == [row.key for row in old.rows]:
            self.table = table
            if table != old:
                self.dataChanged.emit(self.index(0, 0), self.index(len(old.rows) - 1, len(old.columns) - 1))
            return False
        self.beginResetModel()
        self.table = table
        self.endResetModel()
        return True

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_title = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.table.columns[section] if is_title else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return _EDITABLE if index.isValid() and self._cell(index).setter else _USUAL

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role not in _ANSWERED:
            return None
        cell = self._cell(index)
        if role in (_Role.DisplayRole, _Role.EditRole):
            return cell.text
        if role == _Role.BackgroundRole and cell.changed:
            return tint("warning", 70)
        if role == _Role.ForegroundRole and index.column() and not cell.setter:
            return INKS["muted"]
        if role == _Role.ToolTipRole and cell.expression:
            return plain_tip(f"{cell.expression} = {cell.text}")
        return None

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self._cell(index).text:
            self.typed.emit(self.table.rows[index.row()], index.column(), value)
        return False

    def _cell(self, index: _Index) -> Cell:
        return self.table.rows[index.row()].cells[index.column()]


class StateTable(QTableView):
    """A cell with a `setter` can be typed in. The table only reports that, and waits to be shown another."""

    edited = Signal(object, int, str)
    """The `Row`, the column, and what was typed."""

    def __init__(self, advice: str = "There are none.") -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.advice = advice
        self.choices: Callable[[Row, Cell], Choices] = lambda row, cell: {}
        """Gives a cell's context menu."""
        self._whole = Table((), [])
        self._wanted: list[str] = []
        self._cells = _Cells()
        # Queued, so that the cell's editor has closed by the time that another table is shown.
        self._cells.typed.connect(self.edited, Qt.ConnectionType.QueuedConnection)
        self.setModel(self._cells)
        self.setMinimumSize(SMALLEST)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QLineEdit { padding: 0; border-radius: 0; }")
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(50)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._fill)
        on_context_menu(self, self._offer)

    @property
    def current(self) -> tuple[Row, Cell] | None:
        index = self.currentIndex()
        if not index.isValid():
            return None
        row = self._cells.table.rows[index.row()]
        return row, row.cells[index.column()]

    def show_table(self, table: Table) -> None:
        """The current cell and the scrolling stay. Nothing moves while a cell is being typed in."""
        self._whole = table
        if self.state() != QAbstractItemView.State.EditingState:
            self._fill()

    def search(self, words: str) -> None:
        """Keeps the rows that have every word in some cell."""
        self._wanted = words.casefold().split()
        self._fill()

    def select(self, key: str, column: int = 0) -> None:
        for number, row in enumerate(self._cells.table.rows):
            if row.key == key:
                self.setCurrentIndex(self._cells.index(number, column))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter, current = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter), self.current
        if is_enter and current and current[1].setter and self.state() != QTableView.State.EditingState:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._cells.table.rows:
            paint_advice(self.viewport(), "Nothing matches." if self._whole.rows else self.advice)

    def _fill(self) -> None:
        table, header, old = self._whole, self.horizontalHeader(), self._cells.table
        by = header.sortIndicatorSection() if header.sortIndicatorSection() < len(table.columns) else 0
        rows = sorted(
            filter(self._matches, table.rows),
            key=lambda row: _order(row.cells[by]),
            reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        current, column, top = self.current, self.currentIndex().column(), self.verticalScrollBar().value()
        if not self._cells.show(Table(table.columns, rows)):
            return
        is_another = table.columns != old.columns
        self._fit_columns(afresh=is_another or not old.rows)
        if current and not is_another:
            self.select(current[0].key, column)
        self.verticalScrollBar().setValue(top)

    def _fit_columns(self, *, afresh: bool) -> None:
        """They only grow while one table is shown. Among names and values, the values get the room."""
        header, titles = self.horizontalHeader(), self._cells.table.columns
        is_narrow = len(titles) <= 3 and "Value" in titles
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for each in range(len(titles)):
            needed = min(_WIDEST, max(self.sizeHintForColumn(each) + 6, header.sectionSizeHint(each)))
            self.setColumnWidth(each, needed if afresh else max(needed, self.columnWidth(each)))
        if is_narrow:
            header.setSectionResizeMode(titles.index("Value"), QHeaderView.ResizeMode.Stretch)
        header.setStretchLastSection(not is_narrow)

    def _matches(self, row: Row) -> bool:
        return all(any(word in cell.text.casefold() for cell in row.cells) for word in self._wanted)

    def _offer(self, at: QPoint) -> None:
        self.setCurrentIndex(self.indexAt(at))
        if current := self.current:
            offer(self.choices(*current), self.viewport(), at)


def _order(cell: Cell) -> tuple[bool, int, str]:
    is_number = type(cell.value) is int
    return not is_number, cell.value if isinstance(cell.value, int) else 0, cell.text.casefold()
