"""The event-chain log: the events on the left, and the tree of the chosen or latest one on the right."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QTableView,
    QTreeWidget,
    QTreeWidgetItem,
)

from core.debug.history.search import Search
from core.debug.log.entries import Entry, Result
from core.debug.log.events import Filter
from core.debug.log.trail import Kind
from studio.context_menus import on_context_menu
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.debugger.panels.event_list import PRESENT, EventList
from studio.editors.common.panes import Tools
from studio.rows import SMALLEST, Choices, offer, paint_advice, plain_tip
from studio.theme import INKS, icon
from studio.widgets import follow_the_end, label

_SHOWN: dict[str, tuple[Kind | None, Result | None]] = {
    "All events": (None, None),
    "With changes": (Kind.CHANGE, None),
    "With messages": (Kind.MESSAGE, None),
    "With errors": (Kind.ERROR, None),
    "Unanswered": (Kind.EVENT, Result.NO_HANDLER),
}
_ICONS = {
    Kind.EVENT: ("flash", "accent"),
    Kind.CALL: ("function", "accent"),
    Kind.LINK: ("link-variant", "muted"),
    Kind.CONSOLE: ("console", "accent"),
    Kind.CHANGE: ("delta", "warning"),
    Kind.MESSAGE: ("message-text-outline", "muted"),
    Kind.ERROR: ("alert-circle", "error"),
    Kind.NOTE: ("information-outline", "muted"),
}
_INKS = {Result.NO_HANDLER: "muted", Result.ERROR: "error"}
_MOST_IN_A_TREE = 600
_ENTRY = Qt.ItemDataRole.UserRole


class _Events(QTableView):
    def __init__(self, events: EventList) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setModel(events)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        for column, sample in enumerate(("0:00:00.00 ", "mousedown → a long name ")):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample))
        follow_the_end(self)
        self._advice = ""

    def advise(self, text: str) -> None:
        """What to show while it is empty."""
        if text != self._advice:
            self._advice = text
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            paint_advice(self.viewport(), self._advice)


class EventsPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._icons = {kind: icon(*spec) for kind, spec in _ICONS.items()}
        self._search: Search | None = None
        self._in_tree: Entry | None = None
        self._unfolded: tuple[Entry, Entry] | None = None
        self._more = QTimer(self, singleShot=True, interval=10)
        self._more.timeout.connect(lambda: self.refresh() if host.attached else None)
        self.search = QLineEdit(placeholderText="Search events, objects and changes", clearButtonEnabled=True)
        self.shown = QComboBox()
        self.shown.addItems(list(_SHOWN))
        self.idle = QCheckBox("Idle passes")
        self.idle.setToolTip("List them too, and search what they did")
        self._progress = label(role="muted")
        for signal in (self.search.textChanged, self.shown.currentIndexChanged, self.idle.toggled):
            signal.connect(self.refresh)
        self._events = EventList()
        self.list = _Events(self._events)
        self.list.selectionModel().selectionChanged.connect(self._show_tree)
        self.list.activated.connect(lambda: self._open(self._in_tree))
        on_context_menu(self.list, self._offer_for_event)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(12)
        self.tree.setUniformRowHeights(True)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, self.fontMetrics().horizontalAdvance("no handler") + 14)
        self.tree.itemActivated.connect(lambda item: self._open(item.data(0, _ENTRY)))
        on_context_menu(self.tree, self._offer)
        tools = Tools(self)
        tools.add("Go Back to It", "history", lambda: self._go_back(self._in_tree), labelled=True)
        tools.add("Latest", "arrow-collapse-down", self._follow_latest, labelled=True)
        halves = QSplitter(self, childrenCollapsible=False)
        for part in (self.list, self.tree):
            part.setMinimumSize(SMALLEST)
            halves.addWidget(part)
        halves.setSizes([540, 460])
        self.add_row(self.search, self._progress, self.shown, self.idle, tools, stretch=0)
        self.column.addWidget(halves, 1)
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        debugger, events = self.host.debugger, self._events
        wanted = Filter(self.search.text().strip(), *_SHOWN[self.shown.currentText()], self.idle.isChecked())
        search = self._search
        if search is None or search.outdated or search.wanted != wanted:
            search = self._search = debugger.search(wanted)
        events.follow(search)
        if (progress := search.progress) is not None:
            self._more.start()
        # During play a search is always a little behind.
        self._progress.setVisible(progress is not None and progress < 0.9)
        self._progress.setText(f"Searching: {progress or 0:.0%}")
        self.list.advise(_advice(wanted, searching=not self._progress.isHidden()))
        if debugger.in_past or self.host.paused:
            self.list.viewport().update()
        events.now = debugger.session.tick if debugger.in_past else PRESENT
        self._show_tree()

    def forget(self) -> None:
        self._search = self._unfolded = None
        self._events.start_afresh(None)

    def _show_tree(self) -> None:
        chosen = self.list.selectionModel().selectedRows()
        row = chosen[0].row() if chosen else self._events.latest_row
        entry, number = (self._events.entry(row), self._events.number(row)) if row >= 0 else (None, None)
        if chosen and entry and entry.handler == "idle" and number is not None:
            # The log holds idle passes only in outline.
            if self._unfolded is None or self._unfolded[0] != entry:
                self._unfolded = entry, self.host.debugger.unfold(number)
            entry = self._unfolded[1]
        if entry != self._in_tree:
            has_grown = entry and self._in_tree and entry.moment == self._in_tree.moment
            self._in_tree, top = entry, self.tree.verticalScrollBar().value() if has_grown else 0
            self.tree.clear()
            if entry:
                self._grow(self.tree.invisibleRootItem(), [entry], _MOST_IN_A_TREE)
                self.tree.expandAll()
                self.tree.verticalScrollBar().setValue(top)

    def _grow(self, parent: QTreeWidgetItem, entries: list[Entry], room: int) -> int:
        for done, entry in enumerate(entries):
            if room <= 0:
                QTreeWidgetItem(parent, [f"and {len(entries) - done:,} more"])
                break
            item = QTreeWidgetItem(parent, [entry.text, entry.result.value if entry.result else ""])
            item.setData(0, _ENTRY, entry)
            item.setIcon(0, self._icons[entry.kind])
            item.setToolTip(0, plain_tip(entry.text))
            item.setForeground(1, INKS["error" if entry.result is Result.ERROR else "muted"])
            if entry.result in _INKS:
                item.setForeground(0, INKS[_INKS[entry.result]])
            room = self._grow(item, entry.children, room - 1)
        return room

    def _follow_latest(self) -> None:
        self.list.clearSelection()
        self.list.scrollToBottom()

    def _open(self, entry: Entry | None) -> None:
        if entry and entry.kind is Kind.EVENT:
            # The last to take it is the one that did the work.
            links = (
                each for each in entry.walk() if each.kind is Kind.LINK and each.handler == entry.handler
            )
            entry = [entry, *(each for each in links if each.result is not Result.NO_HANDLER)][-1]
        if entry and entry.script and entry.script.container:
            self.host.scripts.show(entry.script, entry.line, entry.handler)
        elif entry:
            self.host.refused.emit("That has no script.")

    def _go_back(self, entry: Entry | None) -> None:
        if entry:
            self.host.go(lambda debugger: debugger.travel.go_to(entry.moment))

    def _offer(self, at: QPoint) -> None:
        if (item := self.tree.itemAt(at)) and (entry := item.data(0, _ENTRY)):
            offer(self._choices(entry), self.tree.viewport(), at)

    def _offer_for_event(self, at: QPoint) -> None:
        if (row := self.list.indexAt(at).row()) >= 0 and (entry := self._events.entry(row)):
            offer(self._choices(entry), self.list.viewport(), at)

    def _choices(self, entry: Entry) -> Choices:
        return {
            "Show the Script": lambda: self._open(entry),
            "Go Back to It": lambda: self._go_back(entry),
            **self.host.lookups([entry.subject, entry.handler]),
        }


def _advice(wanted: Filter, *, searching: bool) -> str:
    if searching:
        return ""
    if wanted.text and not wanted.idle:
        return "No event matches. Tick Idle passes to search what idle and loops did, too."
    return "No event matches yet. Click or press a key in the game."
