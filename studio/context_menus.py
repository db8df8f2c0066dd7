"""Context menus that the Menu key opens at the right place."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractScrollArea


def on_context_menu(view: QAbstractScrollArea, show: Callable[[QPoint], object]) -> None:
    """`show` is given a point of the viewport."""
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(show)
    view.installEventFilter(_MenuKey(view))


class _MenuKey(QObject):
    """For the key, Qt gives a point of the whole view, which is off by its header or margin."""

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QContextMenuEvent)
            and isinstance(view, QAbstractScrollArea)
            and event.reason() == QContextMenuEvent.Reason.Keyboard
        ):
            view.customContextMenuRequested.emit(view.viewport().mapFrom(view, event.pos()))
            return True
        return False
