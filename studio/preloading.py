"""Gets ready, in spare time, what would be slow at its first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from studio.docks import READY
from studio.editors.common.steps import Stepper, Steps
from studio.editors.registry import importing_editors

if TYPE_CHECKING:
    from studio.window import MainWindow

# Not at once, which would slow the game's first picture.
_DELAY_MS = 700


class Preloader(Stepper):
    """It starts when a game first shows in a layout from which editors and panels can be reached."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        window.docks.arranged.connect(self._consider)

    def _consider(self) -> None:
        if self._window.player.game and self._window.docks.layout in READY:
            self._window.docks.arranged.disconnect(self._consider)
            QTimer.singleShot(_DELAY_MS, self, lambda: self.add(self._loading()))

    def _loading(self) -> Steps:
        yield from self._window.docks.polishing()
        yield from self._window.analysing.making_panels()
        yield from importing_editors()
        yield from self._window.debugging.importing_panels()
