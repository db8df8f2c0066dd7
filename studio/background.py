"""Slow work that must not freeze the window."""

import importlib
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.formats.codecs.kernel import warm_up

T = TypeVar("T")

# The window's thread gives up Python's lock in its calls to Qt, and while any other thread is busy it waits
# this long to get it back. At the default of 5 ms, dozens of such calls in a row add up to a visible stall.
_SWITCH_SECONDS = 0.0001
_MOST_SECONDS_TO_BUILD = 1
_MS_BEFORE_ENCODERS = 1000
_LATE_MODULES = (
    "PIL.ImageDraw",
    "PIL.ImageFont",
    "filelock",
    "core.authoring.editing.files",
    "core.authoring.editing.importing",
)
"""A game starts without them, but a first subtitle or edit should not wait for them."""


class Background(QObject):
    """One thread that does its jobs in order. The first job makes the engine and the decoders ready.

    The encoders, which only editors need, follow once the game has had time to start.
    """

    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._pool = ThreadPoolExecutor(1, "background")
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._closed = False
        self._later = QTimer(self, singleShot=True, interval=_MS_BEFORE_ENCODERS)
        self._later.timeout.connect(lambda: self.run(_prepare_the_rest))
        # Not while the window is being built: two threads that take turns with Python's lock both lose time.
        is_up = threading.Event()
        QTimer.singleShot(0, self, is_up.set)
        self.run(lambda: is_up.wait(_MOST_SECONDS_TO_BUILD))
        self.engine_ready = self.run(_prepare_engine, lambda _: self._later.start())

    def run(self, job: Callable[[], T], done: Callable[[Future[T]], object] | None = None) -> Future[T]:
        """`done` is called on the window's thread; the future's `result` raises what the job raised."""

        def finished(future: Future[T]) -> None:
            if done and not self._closed:
                self._finished.emit(done, future)

        future = self._pool.submit(job)
        future.add_done_callback(finished)
        return future

    def close(self) -> None:
        self._closed = True
        self._later.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _deliver(self, done: Callable[[Future[Any]], object], future: Future[Any]) -> None:
        if not self._closed:
            done(future)


def _prepare_engine() -> None:
    importlib.import_module("core.engine.session")
    # Numba would import it at the first call of a kernel, on the window's thread.
    importlib.import_module("numpy.ma")
    warm_up(only_for_play=True)


def _prepare_the_rest() -> None:
    for name in _LATE_MODULES:
        importlib.import_module(name)
    warm_up()
