"""Lets the window go first: beside a thread that is busy in Python, it works several times slower."""

import threading
import time

from PySide6.QtCore import QTimer

_WATCH_MS = 40
_QUIET_SECONDS = 0.012
_PATIENCE_SECONDS = 0.5


class Lull:
    """The next time that the window's thread has little to do. Make it there, and `wait` on another."""

    def __init__(self) -> None:
        self._come = threading.Event()
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        self._watch()

    def wait(self) -> None:
        """Not for long, since a game may keep the window busy for good."""
        self._come.wait(self._deadline - time.monotonic())

    def waive(self) -> None:
        """For when the window itself must wait for the other thread."""
        self._come.set()

    def _watch(self) -> None:
        worked = time.thread_time()

        def look() -> None:
            if time.thread_time() - worked < _QUIET_SECONDS or time.monotonic() > self._deadline:
                self._come.set()
            else:
                self._watch()

        QTimer.singleShot(_WATCH_MS, look)
