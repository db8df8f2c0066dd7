"""The one interface of all editors, and what the studio gives them."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.authoring.project.project import Edited, Project
from core.edit.change import Change
from core.formats.errors import FileError
from core.formats.survey import Owner
from core.game.game import Game
from studio.background import Background
from studio.editors.common.canvas import Canvas
from studio.editors.common.live import LiveGame
from studio.editors.common.messages import MessageBar
from studio.editors.common.outline import Outline
from studio.editors.common.pending import PendingEdits
from studio.editors.common.rehearsal import Drop, Rehearsal
from studio.editors.common.shapes import Shape
from studio.editors.common.sounds import SoundPreview
from studio.editors.common.steps import Steps, take_at_once

Edit = Callable[[Game], Change]

_MANY_CONTAINERS = 200


class OwnSteps(NamedTuple):
    """What Undo and Redo would do. A name is None if there is no such step."""

    undo_name: str | None
    redo_name: str | None
    undo: Callable[[], object]
    redo: Callable[[], object]


class Context(Protocol):
    live: LiveGame
    rehearsal: Rehearsal
    sound: SoundPreview
    background: Background
    messages: MessageBar
    pending: PendingEdits

    @property
    def project(self) -> Project: ...

    def apply(self, name: str, edit: Edit, merge_key: Hashable = None) -> bool:
        """One named undo step. If the edit is refused, the message bar says why, and this is false."""

    def apply_in_steps(
        self, editor: "Editor", name: str, edit: Edit, merge_key: Hashable, then: Callable[[], object]
    ) -> None: ...

    def open_in_steps(self, key: str, container: int | None = None, names: Sequence[str] = ()) -> None:
        """The file's editor, showing the container or the object named; for a script, the script editor."""

    def open_script(self, key: str, container: int) -> "Editor | None": ...

    def open_script_of(self, key: str, owner: Owner) -> "Editor | None":
        """An object that has no script is given an empty one first."""


class Editor(QWidget):
    """A tab that shows one file, or one container of it. It keeps no copy of what it edits.

    A subclass makes its widgets in `__init__` or `build`, fills them in `refresh`, and edits by `apply`.
    """

    HINT = ""
    """Stands in the message bar while there is no message."""
    MAY_BE_LARGE = False
    """Whether it can wait for `apply_in_steps`, and for the refresh after any edit."""

    title_changed = Signal()
    steps_changed = Signal()
    """Of `own_steps`."""

    def __init__(self, context: Context, key: str) -> None:
        super().__init__()
        self.context = context
        self.key = key

    @property
    def game(self) -> Game:
        return self.context.project.game

    @property
    def is_large(self) -> bool:
        """Whether its edits and refreshes are made in steps."""
        with suppress(FileError):
            return self.MAY_BE_LARGE and self.game.containers(self.key).count > _MANY_CONTAINERS
        return False

    def build(self) -> Steps:
        """For what would stall the window in `__init__`. It ends before anything else is called."""
        yield from ()

    def read_ahead(self) -> None:
        """Fills the caches that `refresh` is about to use. It runs on another thread."""

    def refresh(self) -> None:
        """Shows the file as it is now: at first, and after every edit, undo and redo that concerns it.

        If this raises a `FileError`, the tab shows that instead, until an edit mends the file.
        """
        raise NotImplementedError

    def select(self, place: Any) -> None:
        """For an editor of several things, which names them by places of its own kind."""
        raise NotImplementedError

    def selecting_row(self, sibling: Any) -> Callable[[int], None]:
        """For places that are named tuples with a `row`."""
        return lambda row: self.select(sibling._replace(row=row))

    def reveal(self, container: int) -> None:
        """Selects whatever the container belongs to."""

    def chosen_name(self) -> str:
        """What scripts call the selected object. With none, or one without a name, the file's name."""
        names = (each.current_name for each in self.findChildren(Outline) if each.isVisibleTo(self))
        return next(names, "") or self.key.rpartition("/")[2]

    def choose_named(self, path: Sequence[str]) -> None:
        """Selects the object with the last name, inside those with the others."""
        for outline in self.findChildren(Outline):
            outline.choose_named(path)

    def concerns(self, edited: Edited) -> bool:
        return edited.touches(self.key) or edited.change.code_page is not None or edited.name == "Settings"

    def title(self) -> str:
        return self.game.file_name(self.key)

    def own_steps(self) -> OwnSteps | None:
        """For a tab that edits something outside the project: Undo and Redo are its own while it shows."""
        return None

    def has_draft(self) -> bool:
        """Whether closing it would lose something that is not yet an edit, such as typed text."""
        return False

    def flush(self) -> bool:
        """Turns any draft into an edit, before a save. False if it cannot."""
        return True

    def release(self) -> None:
        """Its tab is closing: stop timers and playback."""

    def soon(self, steps: Steps) -> None:
        """For a slow part of a refresh. Only a large file's waits for turns of the window."""
        (self.context.pending.add if self.is_large else take_at_once)(steps)

    def follow_drags(self, canvas: Canvas, drop: Drop) -> None:
        """`drop` makes the edit when a drag ends. Until then, what it would do shows in the running game."""

        def dropped(moved: Sequence[Shape], merge_key: Hashable) -> None:
            if self.is_large:
                # Or they would jump back until the edit shows.
                by_id = {shape.id: shape for shape in moved}
                canvas.show_shapes([by_id.get(shape.id, shape) for shape in canvas.shapes])
            drop(moved, merge_key)

        canvas.changed.connect(dropped)
        self.context.rehearsal.follow(canvas, drop)

    def apply(self, name: str, edit: Edit, merge_key: Hashable = None) -> bool:
        """As `Context.apply`. `refresh` has run by the time that it returns."""
        return self.context.apply(name, edit, None if merge_key is None else (self.key, merge_key))

    def apply_in_steps(
        self, name: str, edit: Edit, merge_key: Hashable = None, *, then: Callable[[], object] = lambda: None
    ) -> None:
        """As `apply`, but a large file's `edit` runs later, on another thread, and must read no widget.

        `refresh` follows even if the edit is refused. If it is not, `then` is called after that.
        """
        merge_key = None if merge_key is None else (self.key, merge_key)
        self.context.apply_in_steps(self, name, edit, merge_key, then)

    def apply_and_select(self, name: str, edit: Edit, place: object) -> None:
        self.apply_in_steps(name, edit, then=lambda: self.select(place))

    def apply_to_file(
        self, name: str, edit: Callable[..., Change], *arguments: object, merge: Hashable = None
    ) -> bool:
        """As `apply`, for an edit function that takes the game, this file's key and then `arguments`."""
        return self.apply(name, lambda game: edit(game, self.key, *arguments), merge)
