"""One segment while it is edited."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from core.authoring.editing.movies.film import Film, Shot
from core.authoring.editing.movies.flow import logics_of, pairs_of, sudden_targets, ways_of
from core.authoring.editing.movies.repair import Frame, frames_of, repair
from core.authoring.editing.tables import unused_name
from core.authoring.importers.films import EncodedFrame
from core.edit.change import Change
from core.formats.banks.layout import SoundRecord, ThemeTable
from core.formats.container import Containers
from core.formats.errors import FileError, LimitError, Origin
from core.formats.layout import Record, joined
from core.formats.movies.builder import check_action
from core.formats.movies.layout import (
    Action,
    CueTable,
    FrameEntry,
    MovieSoundRecord,
    MovieSoundTable,
    SegmentHeader,
)
from core.formats.movies.reader import MovieFile, Segment
from core.formats.names import Table
from core.game.draft import Draft
from core.game.game import Game

R = TypeVar("R", bound=Record)


class At(NamedTuple):
    """A movie's key, and a segment's place in its chain."""

    key: str
    segment: int = 0


def segment_at(game: Game, at: At) -> Segment:
    return _segment(game.containers(at.key), at.segment)


class SegmentDraft:
    """Change `header`, `frames` and the three tables; `change` repairs the pictures and writes what differs.

    A segment of the browser port gets the tables and the logic that the original needs.
    """

    def __init__(self, game: Game, at: At, draft: Draft | None = None) -> None:
        self.draft = draft or Draft(game)
        self.file = self.draft.file(at.key)
        self._stored = game.containers(at.key)
        self._read = read = _segment(self._stored, at.segment)
        self.number = read.number
        self.header = read.header.editable()
        self.film = Film.of_segment(self._stored, read)
        self._logics = logics_of(read)
        self.frames = frames_of(read, self._logics, self.film)
        self._old_frames = frames_of(read, self._logics, self.film)
        self.sounds = self._table(MovieSoundTable, read.header.sound_table)
        self.soundtrack = self._table(ThemeTable, read.header.soundtrack_table)
        self.cues = self._table(CueTable, read.header.cue_table)
        self.dropped: list[int] = []
        self._from_port = not (
            self.header.sound_table or self.header.soundtrack_table or self.header.cue_table
        )
        if self._from_port and self.frames[-1].logic.action == Action.NEXT:
            self.frames[-1].logic.action = Action.EXIT

    @property
    def names(self) -> Table[Frame]:
        return Table(self.frames, empty_name_matches=False)

    @property
    def sound_rows(self) -> list[MovieSoundRecord | SoundRecord]:
        return [*self.sounds.sounds, *self.soundtrack.chunks]

    def name_of(self, frame: Frame) -> bytes:
        """A name that leads to the frame, which is given one if need be."""
        if self.names.find(frame.name) is not frame:
            wanted = frame.name or b"frame%d" % (self.frames.index(frame) + 1)
            frame.entry.name = unused_name(wanted, self.frames, self.draft.game.code_page)
        return frame.name

    @contextlib.contextmanager
    def keeping_jumps(self, heirs: Mapping[Frame, Frame] | None = None) -> Iterator[None]:
        """Whatever names a frame before the block names the same one, or its heir, after it."""
        names = self.names
        bound = [(use, found) for use in self._uses_of_names() if (found := names.find(getattr(*use)))]
        yield
        names = self.names
        for (record, field), found in bound:
            frame = heirs.get(found, found) if heirs else found
            if names.find(getattr(record, field)) is not frame and frame in self.frames:
                setattr(record, field, self.name_of(frame))
                names = self.names

    def put(self, number: int, data: bytes) -> int:
        """Gives the container that holds the data: `number`, unless that is none or is shared."""
        if number == 0 or self._users[number] > 1 or not self.file.has(number):
            self.dropped.append(number)
            return self.file.add(data)
        self.file.put(number, data)
        return number

    def put_pictures(self, first: int, chain: Sequence[EncodedFrame]) -> None:
        film = Film.of_chain(self.film.size, chain)
        for index, frame in enumerate(self.frames[first : first + len(chain)]):
            frame.shot, (frame.picture, frame.entry.changed) = Shot(film, index), chain[index]

    def renumber(self, number: int) -> None:
        """Moves the header to another container."""
        for row in self.sound_rows:
            row.sound += self.number - number
        self.number = number

    def faults(self, frames: Sequence[Frame], names: Table[Frame], index: int, number: int) -> list[str]:
        faults = []
        for way in ways_of(frames[index].logic):
            try:
                check_action(way.action, way, names, index, may_call=number == 0)
            except LimitError as error:
                faults.append(str(error))
        return faults

    def write(self) -> None:
        self._refuse_new_faults()
        self._repair()
        header, was = self.header, self._read
        for field, table in (
            ("soundtrack_table", self.soundtrack),
            ("sound_table", self.sounds),
            ("cue_table", self.cues),
        ):
            number = was.number + reference if (reference := getattr(was.header, field)) else 0
            if not number or self.file.read(number) != table.data:
                number = self.put(number, bytes(table.data))
            setattr(header, field, number - self.number)
        entries = [self._write_frame(frame) for frame in self.frames]
        if joined(entries) != joined(header.frames):
            header.frames = entries
        self.file.put(self.number, header)
        kept = {frame.was for frame in self.frames}
        for frame in self._old_frames:
            if frame.was not in kept:
                self.dropped += [frame.entry.picture, frame.entry.logic]

    def change(self) -> Change:
        self.write()
        if dropped := set(self.dropped) - {0}:
            # What cannot be read might be what refers to them.
            with contextlib.suppress(FileError):
                for number in filter(self.file.has, dropped.difference(_references(self.file))):
                    self.file.remove(number)
        return self.draft.change()

    def _table(self, layout: type[R], reference: int) -> R:
        return self._stored.record(layout, self.number + reference).editable() if reference else layout.new()

    def _uses_of_names(self) -> Iterator[tuple[Record, str]]:
        for frame in self.frames:
            yield from ((way, "target") for way in frame.actions if way.target)
        yield from ((cue, "target") for cue in self.cues.cues)
        yield from ((sound, "follow_frame") for sound in self.sounds.sounds)
        yield from ((self.header, field) for field in ("action_frame_1", "action_frame_2"))

    @cached_property
    def _users(self) -> Counter[int]:
        users: Counter[int] = Counter()
        with contextlib.suppress(FileError):
            users.update(_references(self._stored))
        return users

    def _is_rewritten(self, frame: Frame) -> bool:
        return frame.was is None or frame.logic.data != self._logics[frame.was].data

    def _refuse_new_faults(self) -> None:
        names, old_names = self.names, Table(self._old_frames, empty_name_matches=False)
        moved = self.number != self._read.number
        for index, frame in enumerate(self.frames):
            if frame.was is not None and (moved or self._is_rewritten(frame)):
                known = self.faults(self._old_frames, old_names, frame.was, self._read.number)
                for fault in self.faults(self.frames, names, index, self.number):
                    if fault not in known:
                        raise LimitError(f"frame {index + 1}: {fault}")

    def _repair(self) -> None:
        sudden = [cue.target for cue in self.cues.cues] + [row.follow_frame for row in self.sounds.sounds]
        pairs = pairs_of(self.names, [frame.logic for frame in self.frames], sudden)
        old_pairs = pairs_of(self._read.frames, self._logics, sudden_targets(self._read))
        for index in repair(self._stored, self.frames, pairs, self._old_frames, old_pairs)[:3]:
            self.draft.warn(f"Frame {index + 1} shows part of whatever came before it, as it did already.")

    def _write_frame(self, frame: Frame) -> FrameEntry:
        entry = frame.entry.editable()
        if self._from_port or not entry.logic or self._is_rewritten(frame):
            entry.logic = self.put(entry.logic, bytes(frame.logic.data))
        if frame.picture is not None:
            entry.picture, entry.picture_size = self.put(entry.picture, frame.picture), len(frame.picture)
        entry.picture, entry.logic = entry.picture - self.number, entry.logic - self.number
        return entry


def _segment(file: Containers, position: int) -> Segment:
    return next(itertools.islice(MovieFile(file).segments(), position, None))


def _references(file: Containers) -> Iterator[int]:
    """Each use of a container. Unlike a survey of the file, this reads no frame's logic."""
    for segment in MovieFile(file).segments():
        yield from _named_in_header(bytes(segment.header.data), segment.number, segment.header.origin)
        yield from (each.sound for each in segment.sounds)
        yield from (each.sound for each in segment.soundtrack.chunks)


@lru_cache(32)
def _named_in_header(data: bytes, number: int, origin: Origin) -> tuple[int, ...]:
    header = SegmentHeader(data, 0, origin)
    tables = (0, header.sound_table, header.soundtrack_table, header.cue_table)
    frames = (each for entry in header.frames for each in (entry.picture, entry.logic))
    return tuple(number + each for each in (*tables, *frames))
