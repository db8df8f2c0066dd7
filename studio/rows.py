"""Lists that are refilled several times a second, and say what to do while they are empty."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from studio.context_menus import on_context_menu
from studio.theme import INKS
from studio.widgets import literal

Choices = Mapping[str, Callable[[], object]]
SMALLEST = QSize(60, 40)


def plain_tip(text: str) -> str:
    """A tool tip that is never taken for markup."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def paint_advice(surface: QWidget, text: str) -> None:
    with QPainter(surface) as painter:
        painter.setPen(INKS["muted"])
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(surface.rect().adjusted(12, 2, -12, -2), flags, text)


def offer(choices: Choices, parent: QWidget, at: QPoint) -> None:
    """A menu at a point of `parent`."""
    if choices:
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run in choices.items():
            menu.addAction(literal(text)).triggered.connect(lambda _=False, run=run: run())
        menu.popup(parent.mapToGlobal(at))


class Line(NamedTuple):
    texts: Sequence[str]
    subject: Any = None
    ink: str | None = None
    checked: bool | None = None
    editable: bool = False


class RowList(QTreeWidget):
    """The column `wide` takes the spare width. `choices` gives a subject's context menu."""

    def __init__(self, columns: Sequence[str], advice: str, wide: int = 0) -> None:
        super().__init__()
        self.advice = advice
        self.lines: list[Line] = []
        self.choices: Callable[[Any], Choices] = lambda subject: {}
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding-right: 8px; }")
        self.setMinimumSize(SMALLEST)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        header = self.header()
        header.setStretchLastSection(False)
        header.setResizeContentsPrecision(0)
        header.setMaximumSectionSize(2000)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        on_context_menu(self, self._offer)

    @property
    def subject(self) -> Any:
        """Of the current line, or None."""
        row = self.currentIndex().row()
        return self.lines[row].subject if 0 <= row < len(self.lines) else None

    def show_lines(self, lines: list[Line]) -> None:
        """In place, so that the selection and the scrolling stay."""
        old, self.lines = self.lines, lines
        self.blockSignals(True)
        while self.topLevelItemCount() > len(lines):
            self.takeTopLevelItem(len(lines))
        for row, line in enumerate(lines):
            if row < len(old) and old[row] == line:
                continue
            item = self.topLevelItem(row) or QTreeWidgetItem(self)
            for column, text in enumerate(line.texts):
                item.setText(column, text)
                item.setToolTip(column, plain_tip(text) if len(text) > 16 else "")
                item.setForeground(column, QBrush(INKS[line.ink]) if line.ink else QBrush())
            if line.editable:
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            if line.checked is not None:
                item.setCheckState(0, Qt.CheckState.Checked if line.checked else Qt.CheckState.Unchecked)
        self.blockSignals(False)
        if not lines:
            self.viewport().update()

    def forget_lines(self) -> None:
        """After the user has typed in one, so that the next `show_lines` writes them all."""
        self.lines = [line._replace(texts=()) for line in self.lines]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines:
            paint_advice(self.viewport(), self.advice)

    def _offer(self, at: QPoint) -> None:
        if self.indexAt(at).isValid():
            self.setCurrentIndex(self.indexAt(at))
            offer(self.choices(self.subject), self.viewport(), at)
