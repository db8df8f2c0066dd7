"""The ways into the save editor. It is imported only when one is taken."""

import contextlib
import functools
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from core.engine.outputs import Notice, SaveLoaded
from core.formats.errors import FileError
from core.formats.text import CodePage
from core.game.saves import SaveEntry, SaveSource, read_save_file
from studio.actions import Action
from studio.player.save_browser import SAVE_FILES
from studio.widgets import ask_for_path

if TYPE_CHECKING:
    from studio.window import MainWindow

_MOST_NAMED = 4


def install_save_editor(window: "MainWindow") -> None:
    edit_file = functools.partial(_edit, window)
    window.commands.add(
        Action("file.edit_save", "Edit a Sa&ved Game…", "File", 0, "table-edit"),
        lambda: ask_for_path(window, "Edit a Saved Game", edit_file, files=SAVE_FILES),
    )
    window.opener.save_wanted.connect(edit_file)
    window.saving.edit_wanted.connect(edit_file)
    advice = ""

    def advise(notice: Notice) -> None:
        nonlocal advice
        if isinstance(notice, SaveLoaded):
            window.banner.retract(advice)
            if advice := _advice_to_upgrade(window):
                window.banner.tell(advice)

    window.player.noticed.connect(advise)


def close_save_editors(window: QMainWindow) -> bool:
    """False if one has changes to ask about."""
    return all(child.close() for child in window.findChildren(QMainWindow))


def _advice_to_upgrade(window: "MainWindow") -> str:
    """Empty if the game that was just loaded lacks nothing."""
    from core.analysis.saves.newcomers import missing_members
    from core.engine.state.figures import Sort

    session, game, missing = window.player.driver.session, window.player.game, list[str]()
    if session and game:
        with contextlib.suppress(FileError):
            missing = [
                f"the {sort.figure} {game.code_page.decode(member.name)}"
                for sort in Sort
                for _, member in missing_members(session.engine, sort)
            ]
    if not missing:
        return ""
    named = ", ".join(missing[:_MOST_NAMED]) + " and more" * (len(missing) > _MOST_NAMED)
    return (
        f"This save is older than a mod, and lacks {named}. "
        "In Play > Saved Games, choose Edit and then Upgrade for Mods."
    )


def _edit(window: "MainWindow", source: Path | SaveEntry) -> None:
    from core.analysis.saves.document import SaveDocument
    from core.analysis.saves.names import GameNames
    from studio.editors.saves.window import SaveWindow

    game = window.player.game
    name = str(source) if isinstance(source, Path) else source.location
    try:
        data = read_save_file(source) if isinstance(source, Path) else source.read()
        page = game.code_page if game else CodePage.MAC_ROMAN
        save = SaveDocument(data, name, page, GameNames(game) if game else None)
    except FileError as error:
        window.banner.tell(f"Cannot open {error}")
        return
    came_with_game = isinstance(source, SaveEntry) and source.source is SaveSource.GAME
    SaveWindow(
        save, None if came_with_game else Path(name), window.player, window.saving, window.background
    ).show()
