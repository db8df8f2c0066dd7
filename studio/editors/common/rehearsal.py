"""Showing a drag in the running game before it is an edit."""

import contextlib
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer

from core.edit.change import Change
from core.formats.errors import FileError, LimitError
from core.game.game import Game
from studio.editors.common.canvas import Canvas
from studio.editors.common.steps import Stepper, Steps, elsewhere, take_at_once
from studio.player.player import Player

Drop = Callable[[Any, Hashable], object]
"""Takes the moved shapes and a merge key, and applies an edit."""

_MILLISECONDS_APART = 80


class Rehearsal(QObject):
    """Calls the drop's handler during the drag. While `active`, its edit is to be given to `show`."""

    def __init__(self, parent: QObject, player: Player) -> None:
        super().__init__(parent)
        self.active = False
        self._player = player
        self._games: tuple[Game, Game] | None = None
        """The revision that is being tried, and the one to go back to."""
        self._latest: Callable[[], object] = lambda: None
        self._stepper = Stepper(self)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_APART)
        self._timer.timeout.connect(self._rehearse)

    def follow(self, canvas: Canvas, drop: Drop) -> None:
        def drag(shapes: Sequence[object]) -> None:
            self._latest = lambda: drop(shapes, None)
            if not shapes:
                self.end()
            elif not self._timer.isActive():
                self._timer.start()

        canvas.dragging.connect(drag)

    def show(self, game: Game, edit: Callable[[Game], Change], *, in_steps: bool = False) -> None:
        (self._stepper.add if in_steps else take_at_once)(self._showing(game, edit))

    def end(self) -> None:
        self._timer.stop()
        self._stepper.abandon()
        if self._games and self._player.game is self._games[0]:
            self._player.switch_to(self._games[1])
        self._games = None

    def _showing(self, game: Game, edit: Callable[[Game], Change]) -> Steps:
        # A refusal is told when the drag ends there.
        with contextlib.suppress(FileError, LimitError):
            tried = yield from elsewhere(lambda: game.changed(edit(game)))
            self._games = tried, game
            self._player.switch_to(tried)

    def _rehearse(self) -> None:
        if self._stepper.busy:
            self._timer.start()
        elif self._player.driver.running:
            self.active = True
            try:
                self._latest()
            finally:
                self.active = False
