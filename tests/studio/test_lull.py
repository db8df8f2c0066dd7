import threading
import time

from PySide6.QtCore import QTimer

from studio import lull


def waiter(monkeypatch):
    monkeypatch.setattr(lull, "_PATIENCE_SECONDS", 60)
    quiet = lull.Lull()
    (thread := threading.Thread(target=quiet.wait, daemon=True)).start()
    return quiet, thread


def test_a_job_waits_until_the_window_has_done_its_work(qtbot, monkeypatch):
    _, job = waiter(monkeypatch)
    seen = []

    def work():
        end = time.thread_time() + 0.02
        while time.thread_time() < end:
            pass
        seen.append(job.is_alive())
        if len(seen) < 6:
            QTimer.singleShot(0, work)

    work()
    qtbot.waitUntil(lambda: not job.is_alive())
    assert seen == [True] * 6


def test_a_window_that_needs_the_job_lets_it_start(qapp, monkeypatch):
    quiet, job = waiter(monkeypatch)
    quiet.waive()
    job.join(10)
    assert not job.is_alive()
