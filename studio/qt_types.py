"""PySide makes each Qt type at its first use, and crashes or hangs if two threads are making types at once.

Editors and panels are imported on other threads, so the window's thread must have made them all before.
"""

import itertools

from PySide6 import QtCore, QtGui, QtWidgets

_SLICE, _PAUSE_MS = 10, 15

_unmade = ((module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module))


def make_qt_types() -> None:
    """Call it before handing another thread a job that may import a widget."""
    while make_some_qt_types():
        pass


def make_widget_types() -> None:
    """PySide makes them all when it first meets a widget made by Qt, which would stall the first painting."""
    QtWidgets.QAbstractScrollArea().viewport()


def make_some_qt_types() -> bool:
    """False once none are left. All at once they would hold the window for a fifth of a second."""
    return bool([getattr(module, name) for module, name in itertools.islice(_unmade, _SLICE)])


def make_qt_types_in_spare_time() -> None:
    if make_some_qt_types():
        QtCore.QTimer.singleShot(_PAUSE_MS, make_qt_types_in_spare_time)
