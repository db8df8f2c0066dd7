"""The player's actions, and the game's own menu."""

import functools
import os
from datetime import datetime

from PySide6.QtGui import QAction

from core.atomic import write_atomically
from core.engine.inputs import MenuChoice
from core.engine.menu import MENU_ITEMS
from core.folders import data_folder
from core.formats.errors import FileError
from studio.actions import Action, Actions
from studio.player.driver import Hold
from studio.player.player import Player
from studio.player.saving import Saving
from studio.widgets import png_bytes

FAST_FORWARD = 4


def add_player_actions(actions: Actions, player: Player, saving: Saving) -> None:
    """They are enabled while a game is open."""
    driver = player.driver
    pause = actions.add_toggle(
        Action("play.pause", "&Pause", "Play", 0, "pause", ("Ctrl+Shift+K", "Pause"), True),
        lambda on: driver.hold(Hold.PAUSE, on),
    )
    fast = actions.add_toggle(
        Action("play.fast", "&Fast-Forward", "Play", 0, "fast-forward", ("Ctrl+Shift+F",), True),
        lambda on: driver.set_speed(FAST_FORWARD if on else 1),
    )
    reveal = actions.add_toggle(
        Action("play.hotspots", "Reveal &Hotspots", "Play", 0, "selection-search", ("Ctrl+Shift+H",), True),
        player.reveal_hotspots,
    )
    others = [
        actions.add(declared, run)
        for declared, run in {
            Action(
                "save.quick", "Quick &Save", "Play", 1, "content-save-outline", ("Ctrl+Shift+S",), True
            ): saving.quick_save,
            Action(
                "save.quick_load", "Quick &Load", "Play", 1, "backup-restore", ("Ctrl+Shift+L",), True
            ): saving.quick_load,
            Action(
                "save.browse", "Saved &Games…", "Play", 1, "view-grid-outline", ("Ctrl+Shift+V",), True
            ): saving.browse,
            Action(
                "play.screenshot", "Take S&creenshot", "Play", 2, "camera-outline", ("F12",), True
            ): lambda: _screenshot(player),
            Action("play.restart", "&Restart Game", "Play", 2, "restart"): player.restart,
        }.items()
    ]
    needing_a_game = [pause, fast, reveal, *others, *_add_game_menu(actions, player)]

    def follow() -> None:
        pause.setChecked(Hold.PAUSE in driver.holds)
        fast.setChecked(driver.speed > 1)
        for action in needing_a_game:
            action.setEnabled(driver.session is not None)

    driver.pace_changed.connect(follow)
    follow()


def _add_game_menu(actions: Actions, player: Player) -> list[QAction]:
    """The Ctrl keys are shown but not bound: the game reads them itself, in conversations and movies too."""
    items = []
    for label, key in MENU_ITEMS.items():
        text = label.decode()
        menu = "Play/Game's Own Menu" + ("/Volume" if text.startswith("Volume") else "")
        declared = Action(
            f"game.{text.lower().replace(' ', '_')}", f"{text}\tCtrl+{key.decode().upper()}", menu, 3
        )
        items.append(actions.add(declared, functools.partial(player.driver.send, MenuChoice(label))))
    return items


def _screenshot(player: Player) -> None:
    folder = data_folder() / "screenshots"
    stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    path, copies = folder / f"{stamp}.png", 1
    while os.path.lexists(path):
        copies += 1
        path = folder / f"{stamp} ({copies}).png"
    try:
        write_atomically(path, png_bytes(player.view.picture))
    except FileError as error:
        player.failed.emit(str(error))
    else:
        player.toast(f"Screenshot saved as {path}")
