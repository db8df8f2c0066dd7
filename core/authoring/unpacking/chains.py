"""Keeps the pixels of frames that build on one that was edited, moved or removed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from core.authoring.importers.films import bounds_of
from core.authoring.unpacking.naming import has_pixels_of_its_own
from core.authoring.unpacking.original import Original
from core.formats.codecs.frame import decode_frame, depth_layer, encode_frame, is_self_contained
from core.formats.container import ContainerList
from core.formats.contents import Contents, list_contents
from core.formats.errors import FileError
from core.formats.geometry import Rect
from core.formats.movies.layout import Action, FrameFlag, SegmentHeader
from core.formats.movies.reader import MovieFile, Segment
from core.formats.pictures import PictureDecoder

Pair = tuple[int | None, int]
"""A picture's container, after that of one that can come just before it; `None` is any."""


def repair_chains(
    original: Original, items: list[bytes | None], drawn: Mapping[int, NDArray[np.uint8]]
) -> None:
    """`drawn` has the pixels of the frames that are new or edited, which stand alone in `items`."""
    contents = list_contents(ContainerList(original.name, items), original.code_page)
    old_pairs, decoder = set(_pairs(original.contents)), PictureDecoder(original.file)

    def pixels(number: int) -> NDArray[np.uint8]:
        return (
            drawn[number] if number in drawn else decoder.decode(original.contents.by_number[number]).pixels
        )

    whole = set(drawn)
    for before, number in _pairs(contents):
        if number in whole or (before not in drawn and (before, number) in old_pairs):
            continue
        data, under, wanted = items[number] or b"", None if before is None else pixels(before), pixels(number)
        if not _gives(data, under, wanted):
            items[number] = encode_frame(wanted) + depth_layer(data)
            whole.add(number)
        elif not _changed_area_covers(contents, number, under, wanted):
            whole.add(number)
    if isinstance(contents.reader, MovieFile):
        for segment in contents.reader.segments():
            _show_whole(items, segment.number, whole)


def _gives(data: bytes, under: NDArray[np.uint8] | None, wanted: NDArray[np.uint8]) -> bool:
    if under is None or under.shape != wanted.shape:
        return is_self_contained(data)
    buffer = np.pad(under, ((0, 0), (0, -under.shape[1] % 4)))
    decode_frame(data, buffer)
    return np.array_equal(buffer[:, : under.shape[1]], wanted)


def _changed_area_covers(
    contents: Contents, number: int, under: NDArray[np.uint8] | None, wanted: NDArray[np.uint8]
) -> bool:
    if not isinstance(contents.reader, MovieFile):
        return True
    needed = Rect(0, 0, *wanted.shape) if under is None else bounds_of(under != wanted)
    frames = (frame for segment in contents.reader.segments() for frame in segment.frames)
    areas = (frame.changed for frame in frames if frame.picture == number and not frame.changed.empty)
    return needed.empty or all(area.joined(needed) == area for area in areas)


def _show_whole(items: list[bytes | None], base: int, whole: set[int]) -> None:
    header = SegmentHeader(bytearray(items[base] or b""))
    for frame in header.frames:
        if base + frame.picture in whole and not frame.changed.empty:
            frame.changed = Rect(0, 0, header.picture_rect.height, header.picture_rect.width)
            frame.picture_size = len(items[base + frame.picture] or b"")
    items[base] = bytes(header.data)


def _pairs(contents: Contents) -> Iterator[Pair]:
    if isinstance(contents.reader, MovieFile):
        with suppress(FileError):
            for segment in contents.reader.segments():
                yield from _movie_pairs(segment)
        return
    for use in contents.uses:
        if use.chain and has_pixels_of_its_own(use):
            yield use.chain[-2] if len(use.chain) > 1 else None, use.number


def _movie_pairs(segment: Segment) -> Iterator[Pair]:
    frames = segment.frames
    from_anywhere = [cue.target for cue in segment.cues] + [sound.follow_frame for sound in segment.sounds]
    steps: list[tuple[int | None, int | None]] = [
        (None, 0),
        *((None, frames.position(n)) for n in from_anywhere),
    ]
    shown = None
    for index, frame in enumerate(frames):
        shown = shown if frame.changed.empty else frame.picture
        logic = segment.logic(index)
        own = [(logic.action, logic.target)] * (
            not logic.regions or bool(logic.flags & FrameFlag.PLAY_THROUGH)
        )
        for action, target in own + [(region.action, region.target) for region in logic.regions]:
            goals = {Action.NEXT: index + 1, Action.PREVIOUS: index - 1}
            if action in (Action.GO_TO, Action.CALL):
                steps.append((shown if action == Action.GO_TO else None, frames.position(target)))
            elif action in goals:
                steps.append((shown, goals[Action(action)]))
    for before, goal in steps:
        if goal is None or not 0 <= goal < len(frames):
            continue
        if not frames[goal].changed.empty and before != frames[goal].picture:
            yield before, frames[goal].picture
