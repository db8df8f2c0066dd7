"""Which mods a user has for each game, in which order, and which are on."""

import contextlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from core.atomic import write_atomically
from core.folders import settings_folder
from core.formats.errors import FileError, Origin
from core.game.game import Game
from core.textfiles import read_text

VERSION = 1


class ModChoice(NamedTuple):
    path: Path
    enabled: bool = True


class Choices(NamedTuple):
    """`editing` is the mod that takes the user's edits. It comes after all of `mods`."""

    game: Path
    mods: tuple[ModChoice, ...] = ()
    editing: Path | None = None


def full_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def load_choices(game: Game) -> Choices:
    path = _folder() / f"{game.identity}.json"
    return _read(path) if os.path.exists(path) else Choices(game.path)  # noqa: PTH110 - it never raises


def store_choices(game: Game, mods: tuple[ModChoice, ...], editing: Path | None) -> None:
    """A file that cannot be understood is a `FileError`, and stays as it is."""
    path = _folder() / f"{game.identity}.json"
    if load_choices(game) != Choices(game.path, mods, editing) or not os.path.lexists(path):
        listed = [{"path": str(mod.path), "on": mod.enabled} for mod in mods]
        facts = {
            "version": VERSION,
            "game": str(game.path),
            "mods": listed,
            "editing": editing and str(editing),
        }
        write_atomically(path, json.dumps(facts, indent=1).encode() + b"\n")


def known_games(identity: str, mod: Path) -> list[Path]:
    """The games opened so far: first those that list the mod, then the edition that it was made on."""
    ranked = []
    for path in sorted(_folder().glob("*.json")):
        with contextlib.suppress(FileError):
            choices = _read(path)
            is_listed = full_path(mod) in (choices.editing, *(each.path for each in choices.mods))
            ranked.append((not is_listed, path.stem != identity, choices.game))
    return [game for *_, game in sorted(ranked)]


def _folder() -> Path:
    return settings_folder() / "mods"


def _read(path: Path) -> Choices:
    try:
        facts = json.loads(read_text(path))
        if facts["version"] <= VERSION:
            mods = tuple(ModChoice(Path(mod["path"]), mod["on"] is True) for mod in facts["mods"])
            return Choices(Path(facts["game"]), mods, Path(facts["editing"]) if facts["editing"] else None)
        cause = f"its version is {facts['version']}, from a later dfstudio; this one reads version {VERSION}"
    except (ValueError, KeyError, TypeError, RecursionError):
        cause = "it is damaged; delete it to start a new list of mods"
    raise FileError(Origin(str(path)), cause)
