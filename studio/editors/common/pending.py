"""A large file's edits, while they are being worked out and shown."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from studio.editors.common.steps import Stepper, Steps

_ACTS = {
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.Wheel,
    QEvent.Type.Close,
}


class PendingEdits(Stepper):
    """They are finished before the user's next key or click is delivered, which so acts on their result."""

    def __init__(self, workspace: QWidget) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def add(self, steps: Steps) -> None:
        super().add(steps)
        if window := self._workspace.window().windowHandle():
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ACTS:
            self.finish()
            watched.removeEventFilter(self)
        return False
