"""A long job on another thread, behind a dialog from which it can be cancelled."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from core.formats.errors import FileError, LimitError
from studio.editors.common.messages import MessageBar, sentence
from studio.lull import Lull
from studio.qt_types import make_qt_types
from studio.widgets import Progress, button, present

T = TypeVar("T")
Report = Callable[[str], object]

_WORKER = ThreadPoolExecutor(1, "slow work")


def work_slowly(
    parent: QWidget, messages: MessageBar, title: str, job: Callable[[Report], T], done: Callable[[T], object]
) -> None:
    """`job` must touch no widget. `done` is called on the window's thread, if the job succeeds."""
    cancelled, latest = threading.Event(), [title]

    def report(words: str) -> None:
        if cancelled.is_set():
            raise CancelledError
        latest[0] = words

    def look() -> None:
        progress.begin(latest[0])
        if future.done() and not cancelled.is_set():
            timer.stop()
            dialog.accept()
            try:
                done(future.result())
            except (FileError, LimitError) as error:
                messages.tell(sentence(error))

    dialog, progress = QDialog(parent), Progress()
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(520)
    progress.setMinimumHeight(3 * progress.fontMetrics().height())
    column = QVBoxLayout(dialog)
    column.addWidget(progress)
    column.addWidget(button("Cancel", dialog.reject), 0, Qt.AlignmentFlag.AlignRight)
    dialog.finished.connect(lambda: cancelled.set())
    dialog.destroyed.connect(lambda: cancelled.set())
    timer = QTimer(dialog, interval=50)
    timer.timeout.connect(look)
    timer.start()
    make_qt_types()
    _WORKER.submit(Lull().wait)
    future = _WORKER.submit(job, report)
    progress.begin(title)
    present(dialog)
