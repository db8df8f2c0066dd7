"""The opened thing that every editor works on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from core.authoring.project.journal import Journal, UnsavedWork
from core.edit.change import Change, Patched
from core.formats.errors import FileError
from core.game.game import Game
from core.game.settings import GameSettings
from core.game.twins import Twin, twins

MOST_STEPS = 1000


@dataclass(frozen=True)
class Edited:
    """What listeners are told. `change` leads from the revision before to `game`, for an undo too."""

    game: Game
    change: Change
    name: str
    warnings: tuple[str, ...] = ()

    def touches(self, key: str, number: int | None = None) -> bool:
        """Whether the file, or that container of it, may be different now."""
        file = self.change.files.get(key)
        return file is not None and (
            number is None or not isinstance(file, Patched) or number in file.containers
        )


@dataclass(frozen=True, eq=False)
class State:
    """What undo goes back to. States that `save` would write alike share `edition`."""

    game: Game
    edition: object = field(default_factory=object, kw_only=True)


S = TypeVar("S", bound=State, default=Any)


@dataclass(frozen=True)
class _Step(Generic[S]):
    name: str
    before: S
    after: S


class Project(ABC, Generic[S]):
    """One undo stack over a game's revisions. Use it from one thread; any thread may read its games."""

    def __init__(self, state: S, path: Path | None) -> None:
        self.path = path
        """Where `save` writes; `None` until the user has chosen."""
        self._state = self._saved = state
        self._shown = state.game
        self._done: list[_Step[S]] = []
        self._undone: list[_Step[S]] = []
        self._merge_key: Hashable = None
        self._listeners: list[Callable[[Edited], None]] = []
        self._journal = Journal(state.game.path)

    @property
    def game(self) -> Game:
        """The current revision."""
        return self._shown

    @property
    def dirty(self) -> bool:
        return self._state.edition is not self._saved.edition

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def listen(self, listener: Callable[[Edited], None]) -> Callable[[], None]:
        """It is called after each edit, undo, redo and save. Call the result to stop that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def apply(self, change: Change, name: str, merge_key: Hashable = None) -> None:
        """One undo step; changes in a row under one `merge_key`, such as a drag's, make one together.

        A change that this project could not save is refused with a `LimitError`, and nothing happens.
        """
        before = self._state.game
        after = before.changed(change)
        if after.since(before):
            self._accept(before, after)
            self._push(replace(self._state, game=after, edition=object()), name, merge_key, change.warnings)

    def read_ahead(self, change: Change) -> Change:
        """Reads what it replaces, so that `apply` and `undo` need not. Any thread may call this."""
        before = self._state.game
        before.since(after := before.changed(change))
        after.since(before)
        return change

    def end_step(self) -> None:
        """The next change starts a step of its own, whatever its merge key."""
        self._merge_key = None

    def twins(self) -> list[Twin]:
        """What would repeat the last step in the files of the same name on the other disc."""
        step = self._done[-1] if self._done else None
        if step is None or step.before.edition is step.after.edition:
            return []
        return twins(step.before.game, step.after.game.since(step.before.game))

    def amend(self, change: Change) -> None:
        """Add to the last step, as with a twin's change."""
        if self._merge_key is None:
            self._merge_key = object()
        self.apply(change, self.undo_name or "Edit", self._merge_key)

    def undo(self) -> None:
        if self._done:
            self._undone.append(step := self._done.pop())
            self.end_step()
            self._show(step.before, f"Undo {step.name}")

    def redo(self) -> None:
        if self._undone:
            self._done.append(step := self._undone.pop())
            self.end_step()
            self._show(step.after, f"Redo {step.name}")

    def use_settings(self, settings: GameSettings) -> None:
        self._shown = self._shown.with_settings(settings)
        self._tell(Edited(self._shown, Change(), "Settings"))

    def save(self, path: Path | None = None) -> None:
        """`path` is needed while `self.path` is `None`. After a `FileError` the edits are still here."""
        target = path or self.path
        if target is None:
            raise ValueError("the first save needs a path")
        # If the save is cut short, the journal is what offers the edits back.
        self._journal.wait()
        warnings = self._write(target)
        self.path, self._saved = target, self._state
        self.end_step()
        self._journal.discard()
        self._tell(Edited(self._shown, Change(), "Save", warnings))

    def unsaved_work(self) -> list[UnsavedWork]:
        """What studios that crashed had open here and had not saved, the latest first."""
        return self._journal.abandoned()

    def recover(self, work: UnsavedWork) -> None:
        """As one undo step. After a `FileError`, which names what has changed since, the work is kept."""
        self.apply(work.change(self._state.game), "Recover unsaved work")
        if self._journal.is_kept or not self.dirty:
            work.discard()

    def close(self) -> None:
        """Gives up whatever is unsaved, so that it is not offered back."""
        self._journal.discard()

    @abstractmethod
    def _write(self, path: Path) -> tuple[str, ...]:
        """Gives any warnings."""

    def _accept(self, before: Game, after: Game) -> None:
        """Raises a `LimitError` for an edit that could not be saved."""

    def _journalled(self) -> tuple[Game, Game]:
        """The revision that opening the project again would give, and that with the unsaved edits."""
        return self._saved.game, self._state.game

    def _push(self, after: S, name: str, merge_key: Hashable = None, warnings: tuple[str, ...] = ()) -> None:
        if merge_key is not None and merge_key == self._merge_key and self._done:
            self._done[-1] = replace(self._done[-1], after=after)
        else:
            self._done.append(_Step(name, self._state, after))
            del self._done[:-MOST_STEPS]
        self._merge_key = merge_key
        self._undone.clear()
        self._show(after, name, warnings)

    def _start_over(self, state: S, name: str, warnings: tuple[str, ...] = ()) -> None:
        self._done.clear()
        self._undone.clear()
        self._saved = state
        self._show(state, name, warnings)

    def _show(self, state: S, name: str, warnings: tuple[str, ...] = ()) -> None:
        change = state.game.since(self._state.game)
        self._state, self._shown = state, state.game.with_settings(self._shown.settings)
        try:
            if self.dirty:
                self._journal.note(*self._journalled(), name, change)
            else:
                self._journal.discard()
        except FileError as error:
            warnings += (f"Save soon: a crash would lose this edit. {error}",)
        self._tell(Edited(self._shown, change, name, warnings))

    def _tell(self, edited: Edited) -> None:
        for listener in list(self._listeners):
            listener(edited)
