import subprocess
import sys
from pathlib import Path

# In a new process, where no type has been made yet. Without the first call it crashes or hangs every time.
_RACE = """
import sys, threading
from PySide6 import QtCore, QtGui, QtWidgets
from studio.qt_types import make_qt_types

def use_all():
    return [getattr(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module)]

make_qt_types()
sys.setswitchinterval(0.0005)
(thread := threading.Thread(target=use_all)).start()
use_all()
thread.join()
"""


def test_two_threads_may_use_any_qt_type_once_they_are_made():
    done = subprocess.run([sys.executable, "-c", _RACE], cwd=Path(__file__).parents[2], timeout=60)
    assert done.returncode == 0
