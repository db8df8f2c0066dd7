"""The keys that mean the same in every editor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def is_enter(event: QKeyEvent) -> bool:
    """It does what a double click does."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def extends(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def reorders(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)


def place_after(event: QKeyEvent, place: int, last: int) -> int | None:
    """Where Left, Right, Home or End leads in a row of places from 0. `None` for any other key."""
    places: dict[int, int] = {
        Qt.Key.Key_Left: max(0, place - 1),
        Qt.Key.Key_Right: min(last, place + 1),
        Qt.Key.Key_Home: 0,
        Qt.Key.Key_End: last,
    }
    return places.get(event.key())
