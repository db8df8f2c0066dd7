"""The Qt application round the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from core.analysis.index.memory import collect_briefly
from core.folders import DEMO, or_demo
from studio.debugger.start import start_with
from studio.launch import Start
from studio.window import MainWindow


def run(
    path: Path | None, *, play_only: bool, seed: int | None, start: Start | None, mods: Sequence[Path]
) -> int:
    application = QApplication.instance() or QApplication(["dfstudio"])
    QApplication.setDesktopFileName("dfstudio")
    window = MainWindow(play_only=play_only, seed=seed)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        window.report_fault(error)

    sys.excepthook = report
    # Python's own handler would wait for Python code to run, and a paused window runs none.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.background.engine_ready.add_done_callback(lambda _: collect_briefly())
    window.show()
    if start:
        start_with(window, start)
    window.opener.open(or_demo(path) if path else DEMO, mods)
    return application.exec()
