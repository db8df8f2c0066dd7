"""A game with its mods. The edits are saved as one more mod, which comes last."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from core.atomic import write_atomically
from core.authoring.project.project import Project, State
from core.authoring.project.shelf import ListedMod, Shelf, fill_shelf
from core.digests import file_digest
from core.edit.change import Created, numbered
from core.folders import data_folder
from core.formats.errors import FileError, LimitError, Origin
from core.game.game import Game
from core.game.merging.games import Clash, merge
from core.game.mods.choices import Choices, ModChoice, full_path, load_choices, store_choices
from core.game.mods.copies import CopyFinder
from core.game.mods.model import ModInfo
from core.game.mods.stacking import stack_mod
from core.game.mods.storage import LARGEST_CONTAINER, MOST_NUMBERS, check_info, mod_bytes, read_mod
from core.game.mods.writing import make_mod_on, require_mod_name
from core.game.new_files import check_new_key
from core.game.review import Review

_LOCK_SECONDS = 10


@dataclass(frozen=True, eq=False)
class _ModState(State):
    shelf: Shelf
    info: ModInfo


class ModProject(Project[_ModState]):
    """Opens with the mods that were on last time. `path` is the mod being edited, which is not among `mods`.

    `warnings` says what was wrong on opening, such as a mod that is missing or no longer fits.
    """

    def __init__(self, game: Game) -> None:
        self.warnings: list[str] = []
        self._finder = CopyFinder(game)
        self._on_disk: str | None = None
        self._saved_on: tuple[Shelf, _ModState, Game] | None = None
        try:
            choices = load_choices(game)
        except FileError as error:
            choices = Choices(game.path)
            self.warnings.append(str(error))
        path = choices.editing
        try:
            state = self._opened(fill_shelf(game, choices.mods), path)
        except FileError:
            shelf = fill_shelf(game, [*choices.mods, *([ModChoice(path)] if path else [])])
            state, path = self._opened(shelf, None), None
        super().__init__(state, path)
        self.warnings += [str(mod.fault) for mod in self.mods if mod.fault and mod.enabled]
        self._remember(state.shelf, path)

    @property
    def mods(self) -> tuple[ListedMod, ...]:
        return self._state.shelf.listed

    @property
    def info(self) -> ModInfo:
        return self._state.info

    def review(self) -> Review:
        """What the mod being edited changes. Give its `revert` to `apply`."""
        return Review(self._state.shelf.game.with_settings(self.game.settings), self.game)

    def describe(self, info: ModInfo) -> None:
        check_info(info)
        if info != self.info:
            self._push(replace(self._state, info=info, edition=object()), "Describe the mod", "describe")

    def arrange(self, choices: Iterable[ModChoice], name: str = "Arrange mods") -> None:
        """Adds, removes, orders and switches mods, as one undo step that is remembered at once.

        If that would leave a mod that is on unable to work, a `FileError` says why and nothing changes.
        """
        shelf = self._filled(choices)
        if shelf.choices != self._state.shelf.choices:
            self.use_shelf(shelf, name)

    def shelf_with(self, path: Path) -> Shelf:
        """For `use_shelf`: the mods read afresh, with that one on. Any thread may call this."""
        shelf = self._filled(self._switched(path, True))
        # What it replaces is read now, so that `use_shelf` need not.
        shelf.game.since(self._state.shelf.game)
        return shelf

    def use_shelf(self, shelf: Shelf, name: str) -> None:
        """As `arrange`, for mods that have been read already."""
        state = self._state
        were_faulty = {mod.path for mod in self.mods if mod.fault and mod.enabled}
        for mod in shelf.listed:
            if mod.fault and mod.enabled and mod.path not in were_faulty:
                raise mod.fault
        try:
            game = _moved(state, shelf)
        except Clash as clash:
            raise FileError(clash.origin, f"your own edits clash with these mods: {clash.cause}") from None
        old = {(mod.path, warning) for mod in self.mods for warning in mod.warnings}
        said = [f"{m.info.name}: {w}" for m in shelf.listed for w in m.warnings if (m.path, w) not in old]
        self._push(replace(state, game=game, shelf=shelf), name, warnings=tuple(said))

    def switch(self, path: Path, enabled: bool = True) -> None:
        """Turns one mod on or off; one that is not listed yet goes last."""
        self.arrange(self._switched(path, enabled), f"Turn {'on' if enabled else 'off'} {path.stem}")

    def edit_mod(self, path: Path | None) -> None:
        """Edits go to that mod from now on, or to a new one. Unsaved edits and the undo stack are dropped."""
        path = path and full_path(path)
        choices = [*self._state.shelf.choices, *([ModChoice(self.path)] if self.path else [])]
        shelf = fill_shelf(self._state.game.at(0), [each for each in choices if each.path != path])
        state = self._opened(shelf, path)
        self.path = path
        self._start_over(state, "Edit another mod", self._remember(shelf, path))

    def save(self, path: Path | None = None) -> None:
        super().save(path and full_path(path))

    def _switched(self, path: Path, enabled: bool) -> Iterable[ModChoice]:
        return map(ModChoice._make, (dict(self._state.shelf.choices) | {full_path(path): enabled}).items())

    def _filled(self, choices: Iterable[ModChoice]) -> Shelf:
        others = [each for each in choices if full_path(each.path) != self.path]
        return fill_shelf(self._state.game.at(0), others)

    def _opened(self, shelf: Shelf, path: Path | None) -> _ModState:
        if path is None:
            return _ModState(shelf.game, shelf, ModInfo())
        on_disk, mod = _digest(path), read_mod(path)
        game = stack_mod(shelf.game, mod, shelf.in_effect).game
        self._on_disk = on_disk
        return _ModState(game, shelf, mod.info)

    def _accept(self, before: Game, after: Game) -> None:
        for key, file in after.since(before).files.items():
            if isinstance(file, Created):
                check_new_key(key)
            for number, data in numbered(file).items():
                if number >= MOST_NUMBERS or len(data or b"") > LARGEST_CONTAINER:
                    limits = f"{MOST_NUMBERS:,} containers of {LARGEST_CONTAINER:,} bytes"
                    raise LimitError(
                        f"{key}, container {number} is too much for a mod; the limit is {limits}"
                    )

    def _write(self, path: Path) -> tuple[str, ...]:
        state, origin = self._state, Origin(str(path))
        require_mod_name(path)
        if any(mod.path == path and not mod.fault for mod in self.mods):
            raise FileError(
                origin, "it is another of this game's mods; choose another name, or edit that mod"
            )
        info = replace(state.info, name=state.info.name or path.stem)
        beneath = [each.info.name or Path(each.shown_as).stem for each in state.shelf.in_effect]
        mod = make_mod_on(state.shelf.game, state.game, info, beneath, self._finder)
        self._replace(path, mod_bytes(replace(mod, shown_as=str(path))))
        said = f"This mod builds on changes by {', '.join(mod.needs)}, and works only after them."
        return ((said,) if mod.needs else ()) + self._remember(state.shelf, path)

    def _replace(self, path: Path, data: bytes) -> None:
        """Under a lock, so that no other studio saves between the look and the write."""
        from filelock import FileLock

        lock = FileLock(data_folder() / "saving-a-mod.lock", timeout=_LOCK_SECONDS)
        try:
            lock.acquire()
        except TimeoutError:
            raise FileError(Origin(str(path)), "another studio is saving a mod; try again") from None
        except OSError:
            pass  # Without a folder for the lock, the look alone is better than not saving.
        try:
            if path == self.path and _digest(path) not in (self._on_disk, None):
                cause = "another program has changed it since it was opened; save under another name"
                raise FileError(Origin(str(path)), cause)
            write_atomically(path, data)
            self._on_disk = hashlib.sha256(data).hexdigest()
        finally:
            lock.release()

    def _show(self, state: _ModState, name: str, warnings: tuple[str, ...] = ()) -> None:
        if state.shelf is not self._state.shelf:
            try:
                self._saved_over(state.shelf)
            except Clash:
                # Opened again like this, the mod being edited would be refused.
                warnings += (
                    "Your mod as last saved clashes with these mods. Save it, or they are not kept.",
                )
            else:
                warnings += self._remember(state.shelf, self.path)
        super()._show(state, name, tuple(dict.fromkeys(warnings)))

    def _journalled(self) -> tuple[Game, Game]:
        try:
            game = _moved(self._state, self._remembered)
        except Clash:
            # Edits that build on a mod which is not remembered take its changes along.
            game = self._state.game
        return self._saved_over(self._remembered), game

    def _saved_over(self, shelf: Shelf) -> Game:
        if self._saved_on is None or self._saved_on[0] is not shelf or self._saved_on[1] is not self._saved:
            self._saved_on = shelf, self._saved, _moved(self._saved, shelf)
        return self._saved_on[2]

    def _remember(self, shelf: Shelf, editing: Path | None) -> tuple[str, ...]:
        self._remembered = shelf
        try:
            store_choices(shelf.game, tuple(each for each in shelf.choices if each.path != editing), editing)
        except FileError as error:
            return (f"The list of mods will not be remembered. {error}",)
        return ()


def _moved(state: _ModState, shelf: Shelf) -> Game:
    """The state's own edits, on top of other mods."""
    if shelf is state.shelf:
        return state.game
    return shelf.game.changed(merge(state.shelf.game, shelf.game, state.game))


def _digest(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return None
    try:
        return file_digest(path)
    except OSError as error:
        raise FileError(Origin(str(path)), f"it cannot be read ({error.strerror})") from None
