"""A worksheet's rows for a table view."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from core.analysis.translation.rows import Row
from core.analysis.translation.translating import Problem
from studio.theme import icon, tint
from studio.translation.clerk import Clerk

COLUMNS = ("kind", "speaker", "source", "translation", "comment")
TRANSLATION = COLUMNS.index("translation")
SHOWN = ("All texts", "Untranslated", "With problems")

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
# Each cell is asked for many roles at each painting, and Python is slow to look up an enum's members.
_TEXT_ROLES = frozenset({_Role.DisplayRole, _Role.EditRole})
_MARK_ROLES = frozenset({_Role.DecorationRole, _Role.BackgroundRole})
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_EDITABLE_FLAGS = _FLAGS | Qt.ItemFlag.ItemIsEditable


class RowsModel(QAbstractTableModel):
    """A row stays listed after an edit that the filter would hide, so the list never jumps."""

    changed = Signal()
    """It stands in for `dataChanged`, on which a view would throw away what is being typed in a cell."""

    def __init__(self, clerk: Clerk) -> None:
        super().__init__()
        self.clerk, self._proof = clerk, clerk.proof
        self._words, self._shown = "", SHOWN[0]
        self._listed: list[int] = []
        self._entered: dict[tuple[str, str], str] = {}
        """By id and column, until the clerk has dealt with it."""
        clerk.finished.connect(self._follow)
        self.relist()

    def row(self, index: _Index) -> Row:
        return self._proof.rows[self._listed[index.row()]]

    def place_of(self, id: str) -> QModelIndex:
        """Its translation's cell; not valid if the row is not listed."""
        rows = (row for row, at in enumerate(self._listed) if self._proof.rows[at].id == id)
        return self.index(next(rows, -1), TRANSLATION)

    def problem(self, index: _Index) -> Problem | None:
        return self._proof.problems[self._listed[index.row()]]

    def filter(self, words: str, shown: str) -> None:
        self._words, self._shown = words.casefold(), shown
        self.relist()

    def relist(self) -> None:
        self.beginResetModel()
        self._proof = self.clerk.proof
        (rows, problems, folded, *_), words = self._proof, self._words
        self._listed = [at for at, text in enumerate(folded) if words in text]
        if self._shown == SHOWN[1]:
            self._listed = [at for at in self._listed if not rows[at].is_translated]
        elif self._shown == SHOWN[2]:
            self._listed = [at for at in self._listed if problems[at]]
        self.endResetModel()
        self.changed.emit()

    def edit(self, id: str, column: str, text: str, then: Callable[[], object] | None = None) -> None:
        self._entered[id, column] = text
        self.clerk.do(lambda: self.clerk.sheet.edit(id, column, text), then)
        self.changed.emit()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._listed)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return COLUMNS[section].title() if is_title else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return _EDITABLE_FLAGS if index.column() >= TRANSLATION else _FLAGS

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role in _TEXT_ROLES:
            row, column = self.row(index), COLUMNS[index.column()]
            return self._entered.get((row.id, column), getattr(row, column))
        marks = role in _MARK_ROLES and index.column() == TRANSLATION
        if marks and (problem := self.problem(index)):
            symbol, ink = ("alert-circle", "error") if problem.refused else ("alert", "warning")
            return icon(symbol, ink) if role == _Role.DecorationRole else tint(ink, 40)
        return None

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        row = self.row(index)
        # Entering a translation again is how a review is cleared.
        if value != self.data(index) or (row.review and index.column() == TRANSLATION):
            self.edit(row.id, COLUMNS[index.column()], value)
        return True

    def _follow(self) -> None:
        self._entered.clear()
        if [row.id for row in self._proof.rows] != [row.id for row in self.clerk.proof.rows]:
            self.relist()
        else:
            self._proof = self.clerk.proof
            self.changed.emit()
