"""The project that edits a game, and the game that a mod is for."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from core.authoring.opening import open_playable
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Project
from core.edit.change import Patched
from core.folders import RESOURCES
from core.formats.errors import FileError, Origin
from core.game.game import Game
from core.game.mods.choices import known_games
from core.game.mods.fitting import Misfit, fit_mod
from core.game.mods.model import Mod
from core.game.mods.storage import read_mod


def project_of(game: Game, mods: Iterable[Path] = ()) -> Project:
    """For a game that is open and unchanged. With `mods`, a source folder is modded like a game."""
    mods = list(mods)
    if game.sources and not mods:
        # The importers are slow to load, and a finished game needs none of them.
        from core.authoring.project.sourced import SourceProject

        return SourceProject(game)
    project = ModProject(game)
    for mod in mods:
        project.switch(mod)
    return project


def game_for_mod(path: Path) -> Game:
    """The first that it fits of: the games opened before, the game that it lies in, and the demo."""
    mod = read_mod(path)
    for place in dict.fromkeys([*known_games(mod.identity, path), path.parent, RESOURCES / "demo" / "built"]):
        try:
            game = open_playable(place)
        except FileError:
            continue
        if game.identity == mod.identity or (not mod.needs and _fits(mod, game)):
            return game
    raise FileError(Origin(str(path)), "its game is not known. Open the game first, then this mod")


def _fits(mod: Mod, game: Game) -> bool:
    """A mod that only adds files would fit any game at all, so that does not count."""
    with contextlib.suppress(Misfit):
        return any(isinstance(file, Patched) for file in fit_mod(mod, game).files.values())
    return False
