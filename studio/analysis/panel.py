"""What the analysis docks share: a tree of lines that lead to scripts, filled only while it can be seen."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.analysis.index.search import Hit
from core.formats.names import base_name
from studio.analysis.indexer import Knowledge
from studio.analysis.reading import ReadingStrip
from studio.context_menus import on_context_menu
from studio.editors.common.steps import Stepper, Steps, take_at_once
from studio.focus import is_in_view
from studio.rows import SMALLEST, Choices, offer, paint_advice, plain_tip
from studio.theme import INKS, icon
from studio.widgets import label

if TYPE_CHECKING:
    from studio.analysis.analysing import Analysing

_MARGINS, _ICON_WIDTH = 14, 24
_ROWS_A_STEP = 150


class Row(NamedTuple):
    """`symbol` is an icon's name and its ink."""

    text: str
    hit: Hit | None = None
    children: tuple["Row", ...] = ()
    symbol: tuple[str, str] | None = None
    ink: str | None = None
    choices: Callable[[], Choices] = dict
    is_open: bool = True


def place_of(hit: Hit) -> str:
    return " · ".join(filter(None, (base_name(hit.file), hit.where)))


class _Wrapping(QStyledItemDelegate):
    """A tree wraps text when it paints, but measures it on one line."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        depth, parent = 1, index.parent()
        while parent.isValid():
            depth, parent = depth + 1, parent.parent()
        beside = _MARGINS + _ICON_WIDTH * bool(index.data(Qt.ItemDataRole.DecorationRole))
        width = max(40, self._tree.columnWidth(0) - depth * self._tree.indentation() - beside)
        text = self._tree.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, text.height() + 6)


class RowTree(QTreeWidget):
    """One column that wraps, so that it reads in a narrow dock too."""

    def __init__(self, go_to: Callable[[Hit], object]) -> None:
        super().__init__()
        self.advice = self._advice_shown = ""
        self.stepper = Stepper(self)
        self._go_to = go_to
        self._rows: dict[int, tuple[QTreeWidgetItem, Row]] = {}
        self._shown: list[tuple[object, ...]] = []
        self._given: list[Row] = []
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setWordWrap(True)
        self.setItemDelegate(_Wrapping(self))
        # Scrolling by pixels would measure every row, not only those in view.
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerItem)
        self.setMinimumSize(SMALLEST)
        self.setExpandsOnDoubleClick(False)
        self.header().sectionResized.connect(lambda: self.scheduleDelayedItemsLayout())
        self.itemActivated.connect(self._open)
        self.itemClicked.connect(self._open)
        on_context_menu(self, self._offer)

    def show_rows(self, rows: list[Row]) -> None:
        """The same rows again leave the selection and the folding as they are."""
        if rows is not self._given and (looks := _looks(rows)) != self._shown:
            self._shown = looks
            self.stepper.abandon()
            listed = list(_with_parents(rows))
            (self.stepper.add if len(listed) > _ROWS_A_STEP else take_at_once)(self._filling(listed))
        self._given = rows
        if self.advice != self._advice_shown:
            self._advice_shown = self.advice
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self._rows or self.stepper.busy):
            paint_advice(self.viewport(), self.advice)

    def _filling(self, listed: list[tuple[Row, Row | None]]) -> Steps:
        """The old rows stay until all the new ones are ready."""
        items: dict[int, QTreeWidgetItem] = {}
        symbols = {symbol: icon(*symbol) for symbol in {row.symbol for row, _ in listed} if symbol}
        for count, (row, parent) in enumerate(listed, 1):
            item = items[id(row)] = _item(row, symbols)
            if parent:
                items[id(parent)].addChild(item)
            if count % _ROWS_A_STEP == 0:
                yield None
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self._rows = {id(items[id(row)]): (items[id(row)], row) for row, _ in listed}
        self.addTopLevelItems([items[id(row)] for row, parent in listed if parent is None])
        self.scheduleDelayedItemsLayout()
        for item, row in self._rows.values():
            if row.children and row.is_open:
                item.setExpanded(True)
        self.executeDelayedItemsLayout()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def _open(self, item: QTreeWidgetItem) -> None:
        if hit := self._rows[id(item)][1].hit:
            self._go_to(hit)

    def _offer(self, at: QPoint) -> None:
        if item := self.itemAt(at):
            offer(self._rows[id(item)][1].choices(), self.viewport(), at)


class Panel(QWidget):
    def __init__(self, analysing: "Analysing", *tools: QWidget) -> None:
        """The first of the `tools` takes the spare width, and the focus."""
        super().__init__()
        self.analysing = analysing
        self.tree = RowTree(analysing.go_to)
        self.summary = label(role="muted", wrap=True)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        for tool in tools:
            row.addWidget(tool, int(tool is tools[0]))
        column.setContentsMargins(2, 0, 2, 2)
        column.setSpacing(3)
        column.addLayout(row)
        column.addWidget(ReadingStrip(analysing.indexer))
        column.addWidget(self.tree, 1)
        column.addWidget(self.summary)
        self.setFocusProxy(tools[0])
        analysing.indexer.changed.connect(self.refresh)

    def rows(self, known: Knowledge) -> list[Row]:
        """Also sets the `summary`, and the tree's `advice` for when there are none."""
        raise NotImplementedError

    def ask(self, text: str) -> None:
        """For a panel with a field: fills it."""

    def refresh(self) -> None:
        # A dock behind another's tab counts as visible, but lies outside the window.
        if is_in_view(self):
            indexer = self.analysing.indexer
            indexer.want()
            self.summary.clear()
            self.tree.advice = ""
            self.tree.show_rows(self.rows(indexer.known) if indexer.known else [])
            self.summary.setVisible(bool(self.summary.text()))


def _with_parents(rows: Iterable[Row], parent: Row | None = None) -> Iterator[tuple[Row, Row | None]]:
    for row in rows:
        yield row, parent
        yield from _with_parents(row.children, row)


def _item(row: Row, symbols: dict[tuple[str, str], QIcon]) -> QTreeWidgetItem:
    item = QTreeWidgetItem([row.text])
    if row.hit:
        line = f", line {row.hit.line}" if row.hit.line else ""
        item.setToolTip(0, plain_tip(place_of(row.hit) + line))
    if row.symbol:
        item.setIcon(0, symbols[row.symbol])
    if row.ink:
        item.setForeground(0, INKS[row.ink])
    return item


def _looks(rows: Iterable[Row]) -> list[tuple[object, ...]]:
    return [(row.text, row.hit, row.symbol, _looks(row.children)) for row in rows]
