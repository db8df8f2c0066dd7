"""The log's events as a table that holds only their numbers."""

import sys
from array import array
from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from core.debug.history.search import Search
from core.debug.log.entries import Entry, Result
from core.debug.log.events import Filter
from core.debug.log.trail import Kind
from core.debug.moments import clock_text
from core.engine.script.calls import EVENT_NAMES
from studio.theme import INKS

PRESENT = sys.maxsize
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_COLUMNS = ("Time", "Event", "What came of it")
_SLICE_SECONDS, _CACHED = 0.008, 200
_TEXT, _INK = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole
_ENGINES_OWN = {name.decode() for name in EVENT_NAMES} - {"idle"}


class _Summary(NamedTuple):
    texts: tuple[str, str, str]
    tick: int
    has_error: bool


class EventList(QAbstractTableModel):
    """The event that is still running, if it matches, is the last row."""

    def __init__(self) -> None:
        super().__init__()
        self.now = PRESENT
        """Events after this tick are greyed."""
        self._search: Search | None = None
        self._numbers = array("q")
        self._running: Entry | None = None
        self._cache: dict[int, Entry] = {}
        self._summaries: dict[int | None, tuple[Entry, _Summary]] = {}

    def number(self, row: int) -> int | None:
        """None for the running event."""
        return self._numbers[row] if row < len(self._numbers) else None

    @property
    def latest_row(self) -> int:
        """That of the last event to have begun by `now`; -1 if there is none."""
        if self._search is None or self.now == PRESENT:
            return self.rowCount() - 1
        log = self._search.log
        return (
            bisect_right(self._numbers, self.now, bisect_left(self._numbers, log.first), key=log.tick_of) - 1
        )

    def entry(self, row: int) -> Entry | None:
        """None if the log has dropped it since `follow`."""
        number = self.number(row)
        if number is None or self._search is None:
            return self._running
        if number not in self._cache:
            if len(self._cache) > _CACHED:
                self._cache.clear()
                self._summaries.clear()
            try:
                self._cache[number] = self._search.log.event(number)
            except LookupError:
                return None
        return self._cache[number]

    def start_afresh(self, search: Search | None) -> None:
        self.beginResetModel()
        self._search, self._numbers, self._running = search, array("q"), None
        self._cache.clear()
        self._summaries.clear()
        self.endResetModel()

    def follow(self, search: Search) -> None:
        """Takes in new events for a few milliseconds."""
        log, wanted = search.log, search.wanted
        if search is not self._search:
            self.start_afresh(search)
        if dropped := bisect_left(self._numbers, log.first):
            self.beginRemoveRows(_ROOT, 0, dropped - 1)
            del self._numbers[:dropped]
            self.endRemoveRows()
        found = search.find_more(_SLICE_SECONDS)
        running = log.unfinished() if search.progress is None else None
        self._append(found, running if running and _is_wanted(running, wanted) else None)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._numbers) + (self._running is not None)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _COLUMNS[section] if is_title else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        summary = self._summary(index.row()) if role in (_TEXT, _INK) else None
        if summary is None:
            return None
        if role == _TEXT:
            return summary.texts[index.column()]
        if index.column() == 0 or summary.tick > self.now:
            return INKS["muted"]
        return INKS["error"] if summary.has_error else None

    def _summary(self, row: int) -> _Summary | None:
        """Kept, since it takes several walks through the event's tree, and each painting asks for it."""
        entry, number = self.entry(row), self.number(row)
        if entry is None:
            return None
        if number not in self._summaries or self._summaries[number][0] is not entry:
            texts = clock_text(entry.moment.tick), _title(entry), _upshot(entry)
            has_error = any(each.kind is Kind.ERROR for each in entry.walk())
            self._summaries[number] = entry, _Summary(texts, entry.moment.tick, has_error)
        return self._summaries[number][1]

    def _append(self, found: list[int], running: Entry | None) -> None:
        """The running event's row becomes that of the next to be logged, so that it stays selected."""
        before, after = self.rowCount(), len(self._numbers) + len(found) + (running is not None)
        had_running = self._running is not None
        if after > before:
            self.beginInsertRows(_ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(_ROOT, after, after)
        self._numbers.extend(found)
        self._running = running
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()
        if had_running and after >= before:
            self.dataChanged.emit(self.index(before - 1, 0), self.index(before - 1, len(_COLUMNS) - 1))


def _is_wanted(running: Entry, wanted: Filter) -> bool:
    has_news = running.handler != "idle" or any(each.kind is Kind.CHANGE for each in running.walk())
    return (wanted.idle or has_news) and any(map(wanted.matches, running.walk()))


def _title(entry: Entry) -> str:
    """The boot script only routes, so an event is named after the first object that it is sent on to."""
    sends = [each for each in entry.walk() if each.kind is Kind.EVENT]
    if entry.handler == "idle":
        return next((each.text for each in sends if each.handler in _ENGINES_OWN), entry.text)
    return next((each.text for each in sends[1:] if each.handler == entry.handler), entry.text)


def _upshot(entry: Entry) -> str:
    parts = list(entry.walk())
    errors = [each.text for each in parts if each.kind is Kind.ERROR]
    effects = [each.text for each in parts if each.kind in (Kind.CHANGE, Kind.MESSAGE, Kind.NOTE)]
    if entry.result is Result.RUNNING:
        effects.insert(0, "still running")
    if errors or effects:
        return "; ".join((errors or effects)[:8])
    if entry.result is Result.NO_HANDLER:
        return "no handler"
    return "choose it to see what it did" if entry.handler == "idle" else "no value changed"
