"""A dock with a plain title bar. Under a style sheet, measuring Qt's own is half of a change of layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QToolButton, QWidget

from studio.theme import INKS, icon
from studio.widgets import label

DOCK_BUTTON = "dock_button"
"""The object name of the title bar's buttons."""


class TitledDock(QDockWidget):
    def __init__(self, title: str, window: QWidget) -> None:
        super().__init__(title, window)
        bar = QWidget(self)
        row = QHBoxLayout(bar)
        row.setContentsMargins(5, 2, 2, 2)
        row.setSpacing(0)
        row.addWidget(label(title), 1)
        for tip, symbol, run in (
            ("Float or dock", "dock-window", self._flip),
            ("Close", "close", self.close),
        ):
            button = QToolButton(bar)
            button.setIcon(icon(symbol, "muted"))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setObjectName(DOCK_BUTTON)
            button.setToolTip(tip)
            button.setAccessibleName(tip)
            button.setFixedSize(22, 22)
            button.clicked.connect(run)
            row.addWidget(button)
        self.setTitleBarWidget(bar)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt draws no frame round a dock that has a title bar of its own."""
        if self.isFloating():
            with QPainter(self) as painter:
                painter.setPen(INKS["muted"])
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _flip(self) -> None:
        self.setFloating(not self.isFloating())
