"""The log of a game's messages and script errors."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from core.engine.outputs import Failure, Message, Notice, Remark, ScriptPlace
from core.game.game import Game
from studio.context_menus import on_context_menu
from studio.rows import Choices, offer, paint_advice
from studio.theme import icon
from studio.widgets import follow_the_end

LIMIT = 5000
_FOLD_WINDOW = 4
"""A repeat is looked for this far back, since a failing `idle` may log a few things in turn."""
_QUOTED, _MOST_QUOTED = re.compile(r'"([^"]+)"'), 3
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Level(Enum):
    MESSAGE = "message-text-outline", "muted"
    REMARK = "information-outline", "warning"
    ERROR = "alert-circle", "error"


@dataclass(slots=True)
class _Entry:
    level: Level
    text: str
    where: str
    place: ScriptPlace | None = None
    names: tuple[str, ...] = ()
    count: int = 1


class _Entries(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_Entry] = []

    def add(self, entry: _Entry) -> None:
        # Messages fold only with their neighbour, so that their order can be trusted.
        window = 1 if entry.level is Level.MESSAGE else _FOLD_WINDOW
        for row in range(max(0, len(self.rows) - window), len(self.rows)):
            old = self.rows[row]
            if (old.level, old.text, old.where) == (entry.level, entry.text, entry.where):
                old.count += 1
                self.dataChanged.emit(self.index(row, 1), self.index(row, 1))
                return
        if len(self.rows) == LIMIT:
            self.removeRows(0, LIMIT // 10)
        self.beginInsertRows(_ROOT, len(self.rows), len(self.rows))
        self.rows.append(entry)
        self.endInsertRows()

    def removeRows(self, row: int, count: int, parent: _Index = _ROOT) -> bool:
        if count:
            self.beginRemoveRows(parent, row, row + count - 1)
            del self.rows[row : row + count]
            self.endRemoveRows()
        return True

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 3

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            repeats = f"×{entry.count:,}" if entry.count > 1 else ""
            return (" ".join(entry.text.splitlines()), repeats, entry.where)[index.column()]
        if role == Qt.ItemDataRole.DecorationRole and index.column() == 0:
            return icon(*entry.level.value)
        return None


class LogPanel(QTreeView):
    """Holds the latest `LIMIT` lines. A line that repeats is counted, not added."""

    place_chosen = Signal(object)
    """The `ScriptPlace` of an error that was opened."""

    def __init__(self) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.lookups: Callable[[Iterable[str]], Choices] = lambda names: {}
        """More for the context menu of a line, by the names in it."""
        self._entries = _Entries()
        self.setModel(self._entries)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(0)
        header.setResizeContentsPrecision(0)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        follow_the_end(self)
        self.activated.connect(self._choose)
        copy = QAction("Copy", self, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.triggered.connect(self._copy)
        self.addAction(copy)
        on_context_menu(self, self._offer)

    def add(self, level: Level, text: str) -> None:
        self._entries.add(_Entry(level, text, ""))

    def add_notice(self, notice: Notice, game: Game) -> None:
        match notice:
            case Message(text):
                self.add(Level.MESSAGE, game.code_page.decode(text))
            case Remark(remark):
                self.add(Level.REMARK, remark)
            case Failure(number, cause, place):
                what = cause if number is None else f"Script error {number}: {cause}"
                names = tuple(map(game.code_page.decode, (place.owner, place.handler))) if place else ()
                self._entries.add(
                    _Entry(Level.ERROR, what, _where(place, game) if place else "", place, names)
                )

    def clear(self) -> None:
        self._entries.removeRows(0, len(self._entries.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._entries.rows:
            paint_advice(self.viewport(), "The game's messages and script errors show here.")

    def _choose(self, index: QModelIndex) -> None:
        if (place := self._entries.rows[index.row()].place) and place.container:
            self.place_chosen.emit(place)

    def _offer(self, at: QPoint) -> None:
        names: list[str] = []
        if (row := self.indexAt(at).row()) >= 0:
            entry = self._entries.rows[row]
            quoted = _QUOTED.findall(entry.text)[:_MOST_QUOTED]
            names = [*quoted, *entry.names] or [entry.text] * (entry.level is Level.MESSAGE)
        offer({"Copy": self._copy, "Clear": self.clear, **self.lookups(names)}, self.viewport(), at)

    def _copy(self) -> None:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        entries = [self._entries.rows[row] for row in rows]
        lines = [f"{entry.text} ({entry.where})" if entry.where else entry.text for entry in entries]
        QGuiApplication.clipboard().setText("\n".join(lines))


def _where(place: ScriptPlace, game: Game) -> str:
    owner, handler = game.code_page.decode(place.owner), game.code_page.decode(place.handler)
    return " › ".join(filter(None, [game.file_name(place.file), owner, handler])) + f", line {place.line}"
