"""Keeping every picture right, whichever frame comes before it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.authoring.editing.movies.film import Film, Shot
from core.authoring.editing.movies.flow import ANY_FRAME, UNKNOWN_PICTURE, Pair, Way
from core.formats.codecs.frame import decode_frame, encode_frame, frame_size, is_self_contained
from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.geometry import Rect
from core.formats.movies.layout import FrameEntry, FrameLogic, Transition
from core.formats.movies.reader import Segment

_SHOW_ONLY_THE_CHANGE = (Transition.CUT, Transition.FADE_OUT, Transition.FADE_IN)


@dataclass(eq=False)
class Frame:
    """`entry` holds container numbers that count from the start of the file, or 0 for none yet."""

    entry: FrameEntry
    logic: FrameLogic
    shot: Shot
    """What it should show."""
    was: int | None = None
    """Its index before the edit."""
    picture: bytes | None = None
    """To be stored in place of what its container holds."""

    @property
    def name(self) -> bytes:
        return self.entry.name

    @property
    def actions(self) -> list[Way]:
        """Its own too, even where that is never looked at."""
        return [self.logic, *self.logic.regions]

    def stored(self, file: Containers) -> bytes:
        return self.picture or file.read(self.entry.picture)

    def make_safe(self) -> None:
        pixels = self.shot.pixels()
        self.picture, self.entry.changed = encode_frame(pixels), Rect(0, 0, *pixels.shape)


def frames_of(segment: Segment, logics: Sequence[FrameLogic], film: Film) -> list[Frame]:
    frames = []
    for index, (row, read) in enumerate(zip(segment.header.frames, segment.frames, strict=True)):
        entry = row.detached()
        entry.picture, entry.logic = (read.picture if row.picture else 0), (read.logic if row.logic else 0)
        frames.append(Frame(entry, logics[index].editable(), Shot(film, index), index))
    return frames


def fits(file: Containers, frames: Sequence[Frame], pair: Pair) -> bool:
    """Whether the frame comes out as it should after the other."""
    frame = frames[pair.frame]
    changed, film = frame.entry.changed, frame.shot.film
    width, height = film.size
    whole, buffer = Rect(0, 0, height, width), film.blank()
    try:
        if pair.before < 0:
            data = frame.stored(file)
            if (
                changed.clipped(whole) != whole
                or frame_size(data) != film.size
                or not is_self_contained(data)
            ):
                return False
        else:
            buffer[:, :width] = frames[pair.before].shot.pixels()
        wanted = frame.shot.pixels()
        if pair.before >= 0 and pair.played and frame.logic.transition in _SHOW_ONLY_THE_CHANGE:
            unshown = buffer[:, :width] != wanted
            if not (inside := changed.clipped(whole)).empty:
                unshown[inside.slices] = False
            if unshown.any():
                return False
        if not changed.empty:
            decode_frame(frame.stored(file), buffer)
    except FileError:
        return False
    return np.array_equal(buffer[:, :width], wanted)


def repair(
    file: Containers,
    frames: Sequence[Frame],
    pairs: Iterable[Pair],
    old_frames: Sequence[Frame],
    old_pairs: Collection[Pair],
) -> list[int]:
    """Makes safe each frame that fails a new or changed pair. The repair never spreads.

    Gives the frames that were left alone because they failed the same pair before, which may be meant.
    """
    altered = {i for i, f in enumerate(frames) if f.was is None or f.shot != old_frames[f.was].shot}
    safe, left_alone = set(), set()

    def earlier(pair: Pair) -> Pair | None:
        before, frame = (each if each < 0 else frames[each].was for each in (pair.before, pair.frame))
        return None if before is None or frame is None else Pair(before, frame, pair.played)

    for pair in sorted(pairs, key=lambda pair: (pair.frame, pair.before)):
        frame, old = frames[pair.frame], earlier(pair)
        if old is None or old not in old_pairs or pair.frame in altered:
            old, checks = None, [pair]
        elif pair.before in altered or frame.logic.transition != old_frames[old.frame].logic.transition:
            checks = [pair]
        elif (
            pair.before == ANY_FRAME and altered and not fits(file, frames, Pair(UNKNOWN_PICTURE, pair.frame))
        ):
            old, checks = None, [Pair(each, pair.frame) for each in sorted(altered)]
        else:
            continue
        if pair.frame in safe or all(fits(file, frames, each) for each in checks):
            continue
        if old and old.played and old.before >= 0 and not fits(file, old_frames, old):
            left_alone.add(pair.frame)
        else:
            frame.make_safe()
            safe.add(pair.frame)
    return sorted(left_alone - safe)
