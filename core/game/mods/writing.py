"""Writing a change as a mod's file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from core.atomic import write_atomically
from core.edit.change import Change
from core.formats.errors import FileError, Origin
from core.game.game import Game
from core.game.mods.copies import CopyFinder
from core.game.mods.making import make_mod
from core.game.mods.model import Mod, ModInfo
from core.game.mods.stacking import standing_alone
from core.game.mods.storage import SUFFIX, mod_bytes, read_mod


def write_mod(
    base: Game,
    change: Change,
    path: Path,
    info: ModInfo,
    beneath: Sequence[Path] = (),
    report: Callable[[str], object] = lambda _: None,
) -> Mod:
    """`base` has the mods `beneath` on. `report` may raise to keep the file as it is."""
    require_mod_name(path)
    report("Comparing with the game…")
    names = (read_mod(each).info.name or each.stem for each in beneath)
    made = make_mod_on(base, base.changed(change), info, names)
    data = mod_bytes(replace(made, shown_as=str(path)))
    report(f"Writing {path.name}…")
    write_atomically(path, data)
    return made


def make_mod_on(
    base: Game, edited: Game, info: ModInfo, beneath: Iterable[str], finder: CopyFinder | None = None
) -> Mod:
    """It needs the mods named `beneath` only if it changes what they made. `finder` is for the bare game."""
    if alone := standing_alone(base, edited):
        return make_mod(base.at(0), alone, info, finder=finder)
    return make_mod(base, edited, info, list(beneath))


def require_mod_name(path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise FileError(Origin(str(path)), f"a mod's name must end in {SUFFIX}")
