"""The real window, worked from a benchmark."""

import itertools
import time

import miniaudio
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import Unavailable
from core.analysis.index.memory import collect_briefly
from studio.player import speaker
from studio.system_libraries import window_obstacle
from studio.window import MainWindow

_PATIENCE = 120


def require_display():
    if obstacle := window_obstacle():
        raise Unavailable(obstacle.splitlines()[0])


class Studio:
    """Sound is mixed and resampled as usual, for a device that plays nothing."""

    def __init__(self):
        require_display()
        speaker.BACKENDS = [miniaudio.Backend.NULL]
        self._application = QApplication.instance() or QApplication([])
        self.window = MainWindow(seed=1)
        self.window.preferences.update(pause_unfocused=False)
        self.driver, self.view = self.window.player.driver, self.window.player.view
        self.window.show()
        self.until(self.window.background.engine_ready.done)
        collect_briefly()  # As the application does.

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.opener.close()
        self.window.close()

    def open(self, folder):
        before = self.driver.session
        self.window.opener.open(folder)
        self.until(lambda: self.driver.session is not before and self.view.picture.pixel(256, 100) & 0xFFFFFF)

    def wait(self, seconds):
        loop = QEventLoop()
        timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
        timer.start(round(1000 * seconds))
        loop.exec()

    def until(self, condition):
        """Gives the seconds that it took."""
        start = time.perf_counter()
        while not condition():
            if time.perf_counter() - start > _PATIENCE:
                raise Unavailable("the window did not get there")
            self.wait(0.001)
        return time.perf_counter() - start


def longest_stall(work, clock=time.thread_time):
    """The most time between two turns of the event loop during `work`, which must run that loop."""
    stamps = [clock()]
    timer = QTimer(interval=2, timeout=lambda: stamps.append(clock()))
    timer.start()
    work()
    timer.stop()
    return max(b - a for a, b in itertools.pairwise([*stamps, clock()]))
