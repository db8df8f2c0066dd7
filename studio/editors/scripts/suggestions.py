"""The list of completions under a text cursor."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.debug.source.completion import Completion
from studio.rows import Line, RowList
from studio.theme import INKS, code_font

_ROWS, _MOST, _WIDEST = 8, 60, 480
_Key = Qt.Key


class Suggestions(RowList):
    """It never takes the focus. Tab accepts; so does Enter, once an arrow key has chosen."""

    def __init__(self, owner: QWidget, accept: Callable[[Completion], None]) -> None:
        super().__init__(("", ""), "", wide=1)
        self._owner, self._accept, self._chosen = owner, accept, False
        self.setParent(owner, Qt.WindowType.ToolTip)
        self.setFont(code_font())
        self.setHeaderHidden(True)
        self.setMinimumSize(0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._take)
        owner.installEventFilter(self)

    def offer(self, found: list[Completion], before: str, cursor: QRect) -> None:
        """`before` is the line up to the cursor, whose rectangle is in the owner's coordinates."""
        found = [each for each in found if each.text.lower() != before[each.start :].lower()][:_MOST]
        if not found:
            self.hide()
            return
        self.show_lines([Line((each.text, each.detail), each) for each in found])
        for row in range(len(found)):
            if item := self.topLevelItem(row):
                item.setForeground(1, INKS["muted"])
        self.setCurrentIndex(self.model().index(0, 0))
        self._chosen = False
        letters = max(len(each.text) for each in found) + max(len(each.detail) for each in found)
        width = min(_WIDEST, self.fontMetrics().horizontalAdvance("9") * letters + 56)
        self.resize(width, min(_ROWS, len(found)) * self.sizeHintForRow(0) + 4)
        typed = self.fontMetrics().horizontalAdvance(before[found[0].start :])
        corner = self._owner.mapToGlobal(cursor.bottomLeft() + QPoint(-typed - 4, 3))
        room = self._owner.screen().availableGeometry()
        if corner.y() + self.height() > room.bottom():
            corner.setY(corner.y() - cursor.height() - self.height() - 6)
        self.move(min(corner.x(), room.right() - width), corner.y())
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isHidden() or watched is not self._owner:
            return False
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (_Key.Key_Up, _Key.Key_Down):
            self._chosen = True
            self.keyPressEvent(event)
        elif event.key() == _Key.Key_Tab or (
            event.key() in (_Key.Key_Return, _Key.Key_Enter) and self._chosen
        ):
            self._take()
        else:
            self.hide()
            return event.key() == _Key.Key_Escape
        return True

    def _take(self) -> None:
        self._accept(self.subject)
        self.hide()
