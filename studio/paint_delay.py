"""Lays a window out in one turn of the event loop and paints it in a later one: both at once would stall."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_DELAY_MS = 3


class PaintDelay(QObject):
    """The old picture stays meanwhile, so nothing is seen half arranged."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        layout = window.layout()
        assert layout
        self._window, self._layout = window, layout
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._end)

    @contextlib.contextmanager
    def rearranging(self) -> Iterator[None]:
        """Also spares Qt laying the whole window out again for each dock or bar that is shown."""
        was_enabled = self._layout.isEnabled()
        self._layout.setEnabled(False)
        try:
            yield
        finally:
            self.lay_out_now()
            self._layout.setEnabled(was_enabled)
            if not self._timer.isActive():
                self._window.installEventFilter(self)
                self._timer.start()

    def lay_out_now(self) -> None:
        was_enabled = self._layout.isEnabled()
        self._layout.setEnabled(True)
        self._layout.invalidate()
        self._layout.activate()
        self._layout.setEnabled(was_enabled)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.UpdateRequest

    def _end(self) -> None:
        self._window.removeEventFilter(self)
        QCoreApplication.postEvent(self._window, QEvent(QEvent.Type.UpdateRequest))
