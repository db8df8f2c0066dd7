"""Starts the studio as `dfstudio` does, and prints when the window and the game's first picture were up."""

import json
import os
import sys
import time

from studio.cli import main


class _Watcher:
    """Comes in when the window is imported, and so leaves it to the studio when and how Qt is."""

    def find_spec(self, name, *_):
        if name == "studio.window":
            from PySide6.QtWidgets import QApplication

            event_loop = QApplication.exec
            QApplication.exec = lambda application: _watch(application) or event_loop()


def _now():
    return time.time(), time.process_time()


def _watch(application):
    from PySide6.QtCore import QTimer

    [window] = [each for each in application.topLevelWidgets() if each.isVisible()]
    times = {}

    def look():
        session = window.player.driver.session
        if window.windowHandle().isExposed():
            times.setdefault("window", _now())
        if session and session.state.screen.palette[session.state.screen.visible[::8, ::8]].any():
            window.repaint()
            print(json.dumps(times | {"picture": _now()}), flush=True)
            os._exit(0)

    QTimer(window, interval=10, timeout=look).start()


if __name__ == "__main__":
    sys.meta_path.insert(0, _Watcher())
    main([])
