"""A source folder. The edits are written back to its sources."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.authoring.building.build import Progress
from core.authoring.opening import rebuild
from core.authoring.project.project import Project, State
from core.authoring.rewriting.names import with_uses_renamed
from core.authoring.rewriting.places import model_hotspots
from core.authoring.rewriting.saving import SourceWriter
from core.authoring.rewriting.stills import name_stills
from core.authoring.rewriting.trials import Trials
from core.authoring.sources.problems import BuildError
from core.authoring.sources.table import Document
from core.edit.change import Change, Created, Patched
from core.formats.contents import list_contents
from core.formats.errors import FileError, LimitError, Origin
from core.game.draft import Draft
from core.game.game import Game
from core.game.merging.games import Clash, merge
from core.game.moves import former_key, moves_between
from core.game.new_files import check_new_key
from core.game.script_edits import script_slots


class NotInSources(LimitError):
    """The sources of the file `key` cannot hold an edit. After `allow_unpacking (key)` it is accepted."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(
            f"the sources of {key} cannot hold this edit, since {cause}. Edit them, or unpack the file"
        )
        self.key = key


class Rebuilt(NamedTuple):
    """`notes` are oddities that did not stop the build."""

    game: Game
    digest: str
    notes: tuple[str, ...]


class SourceProject(Project[State]):
    def __init__(self, game: Game) -> None:
        super().__init__(State(game), game.path)
        self._original = game
        self._trials = Trials(game.path)
        self._writer = SourceWriter(self._trials)
        self._unpacking: set[str] = set()
        self._built = Change().digest()

    def allow_unpacking(self, key: str) -> None:
        """Saving may then keep the file as an unpacked folder, which no longer follows its sources."""
        self._unpacking.add(key)

    def apply(self, change: Change, name: str, merge_key: object = None) -> None:
        change = with_uses_renamed(self.game, self._with_stills_named(change))
        super().apply(change + self._in_every_view(change), name, merge_key)

    def rebuild(self, progress: Progress | None = None) -> Rebuilt:
        """What the sources say now, for `take`; or a `BuildError`. Any thread may call it."""
        change = rebuild(self._original, progress)
        return Rebuilt(self._original.changed(change), change.digest(), change.warnings)

    def take(self, rebuilt: Rebuilt) -> None:
        """Brings in what another program has changed. Unsaved edits stay, but the undo stack starts anew.

        If those edits clash with it, a `FileError` says where, and nothing happens.
        """
        if rebuilt.digest == self._built:
            return
        try:
            unsaved = merge(self._saved.game, rebuilt.game, self._state.game)
        except Clash as clash:
            raise FileError(
                clash.origin, f"the sources have changed under your unsaved edits: {clash.cause}"
            ) from None
        self._built = rebuilt.digest
        self._start_over(State(rebuilt.game), "Build the sources")
        if unsaved:
            self._push(State(rebuilt.game.changed(unsaved)), "Unsaved edits")

    def _accept(self, before: Game, after: Game) -> None:
        change = after.since(before)
        if change.code_page:
            raise LimitError("a source folder's code page is set in its game.toml")
        moves = moves_between(self._saved.game, after)
        for key, file in change.files.items():
            if isinstance(file, Created):
                check_new_key(key)
                list_contents(after.containers(key))
            elif key not in self._unpacking:
                try:
                    self._writer.check(key, self._saved.game, after, moves)
                except (LimitError, FileError) as error:
                    raise NotInSources(key, str(error)) from None

    def _write(self, path: Path) -> tuple[str, ...]:
        if path != self.path:
            raise FileError(
                Origin(str(path)), "a source folder is saved where it is; copy the folder instead"
            )
        notes = self._writer.write(self._saved.game, self._state.game)
        try:
            self._built = self.rebuild().digest
        except BuildError as error:
            notes.append(f"It is saved, but does not build: {error}")
        return tuple(notes)

    def _source_of(self, key: str) -> Document | None:
        """Also of a file whose new name is not saved yet."""
        return self._trials.source_of(former_key(key, moves_between(self._saved.game, self._state.game)))

    def _with_stills_named(self, change: Change) -> Change:
        named = change
        for key, file in change.files.items():
            if key.endswith(".mov") and isinstance(file, Patched) and key not in self._unpacking:
                source = self._source_of(key)
                if source and source.path.name.lower() == "movie.toml":
                    # A movie that cannot be read is refused by `_accept`.
                    with suppress(FileError):
                        named += name_stills(self.game, self.game.changed(named), key)
        return named

    def _in_every_view(self, change: Change) -> Change:
        """A hotspot that a room's model gives has one script, of which each view holds a copy."""
        draft = Draft(self.game.changed(change))
        for key, file in change.files.items():
            source = self._source_of(key) if key.endswith(".set") else None
            if source and isinstance(file, Patched):
                names, room = model_hotspots(source.top), draft.file(key)
                slots = (
                    [s for s in script_slots(room) if s.owner.kind == "painting" and s.script]
                    if names
                    else []
                )
                edited = {s.owner.name: room.read(s.script) for s in slots if s.script in file.containers}
                for slot in slots:
                    if (
                        slot.owner.name in edited
                        and self.game.code_page.decode(slot.owner.name).lower() in names
                    ):
                        room.put(slot.script, edited[slot.owner.name])
        return draft.change()
