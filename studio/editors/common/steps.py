"""Work that would hold the window too long in one piece."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from studio.qt_types import make_qt_types, make_some_qt_types

T = TypeVar("T")
Steps = Generator[Callable[[], object] | None, None, None]
"""The window has a turn at each `yield`. A function that is yielded is run meanwhile, on another thread."""

_PAUSE_MILLISECONDS = 3
_WORKER = ThreadPoolExecutor(1, "steps")


def elsewhere(job: Callable[[], T]) -> Generator[Callable[[], object], None, T]:
    """`yield from` this gives the job's result."""
    results: list[T] = []
    yield lambda: results.append(job())
    return results[0]


def take_at_once(steps: Steps) -> None:
    error: Exception | None = None
    while True:
        try:
            job, error = steps.throw(error) if error else next(steps), None
        except StopIteration:
            return
        try:
            if job:
                job()
        except Exception as failure:
            error = failure


class Stepper(QObject):
    """Takes the steps of one piece of work after another."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: list[Steps] = []
        self._job: Future[object] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, steps: Steps) -> None:
        self._waiting.append(steps)
        self._timer.start()

    def finish(self) -> None:
        """Takes what is left at once."""
        while self._waiting:
            self._resume()

    def abandon(self) -> None:
        waiting, self._waiting, self._job = self._waiting, [], None
        for steps in waiting:
            steps.close()

    def _step(self) -> None:
        try:
            if self._waiting and (self._job is None or self._job.done()) and not make_some_qt_types():
                self._resume()
        finally:
            if self._waiting:
                self._timer.start()

    def _resume(self) -> None:
        # It is off the list while it runs, so that one that fails is not tried again.
        steps, error, self._job = self._waiting.pop(0), self._job and self._job.exception(), None
        try:
            job = steps.throw(error) if error else next(steps)
        except StopIteration:
            return
        self._waiting.insert(0, steps)
        if job:
            make_qt_types()
            self._job = _WORKER.submit(job)
