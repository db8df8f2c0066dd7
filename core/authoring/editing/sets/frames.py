"""Giving shots their pictures, while the pictures that are drawn over them keep their pixels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from core.authoring.editing.frames import standing_alone
from core.authoring.editing.sets.draft import SetDraft
from core.authoring.editing.sets.reading import shot_lists, shot_picture
from core.edit.revision import holds
from core.formats.assembly import black_frame
from core.formats.codecs.depth import encode_depth
from core.formats.codecs.frame import depth_layer
from core.formats.errors import FileError
from core.formats.sets.layout import Shot

Framing = tuple[Shot, bytes]


def set_pictures(edit: SetDraft, framings: Iterable[Framing]) -> None:
    """A container is written in place unless other shots use it too. The last frame for a shot counts."""
    last = {id(shot): (shot, frame) for shot, frame in framings}.values()
    users = Counter(shot.picture for number in shot_lists(edit.room) for shot in edit.shots(number))
    alike = Counter((shot.picture, frame) for shot, frame in last)
    added: dict[bytes, int] = {}
    for shot, frame in last:
        old = shot.picture
        if (
            old > 0
            and edit.file.has(old)
            and (alike[old, frame] == users[old] or holds(edit.file, old, frame))
        ):
            edit.file.put(old, frame)
        else:
            shot.picture = added[frame] = added.get(frame) or edit.file.add(frame)
            edit.dropped.append(old)


def alone(edit: SetDraft, shot_list: int, shot: int) -> bytes:
    """What the shot showed before the edit, as a frame that builds on no other."""
    content = shot_picture(edit.room, shot_list, shot)
    return standing_alone(edit.room.containers, content) if content else blank_frame(edit)


def freed_after(edit: SetDraft, shot_list: int, shot: int) -> list[Framing]:
    """The next picture, standing alone, so that this shot can change. Call it before adding any shot."""
    shots = edit.room.shots(shot_list)
    later = [*range(shot + 1, len(shots)), *(range(shot) if is_ring(shots) else ())]
    follower = next((index for index in later if shots[index].picture or shots[index].view_index >= 0), None)
    if follower is not None and shots[follower].view_index < 0:
        # A damaged picture has no pixels to keep.
        with suppress(FileError):
            return [(edit.shots(shot_list)[follower], alone(edit, shot_list, follower))]
    return []


def is_ring(shots: Sequence[Shot]) -> bool:
    return any(shot.view_index >= 0 for shot in shots)


def own_layer(edit: SetDraft, shot: Shot) -> bytes:
    """The shot's depth layer as stored. One that has no readable picture gets the room's usual."""
    with suppress(FileError):
        if shot.picture:
            return depth_layer(edit.room.containers.read(shot.picture))
    return usual_layer(edit)


def open_layer(edit: SetDraft) -> bytes:
    """It hides nothing."""
    return encode_depth(np.full((edit.header.height, edit.header.width), 255, np.int16))


def usual_layer(edit: SetDraft) -> bytes:
    """A picture without a layer leaves the last one in force, so either all have one or none has."""
    for shot in (shot for number in shot_lists(edit.room) for shot in edit.room.shots(number)):
        with suppress(FileError):
            if shot.picture:
                return open_layer(edit) if depth_layer(edit.room.containers.read(shot.picture)) else b""
    return b""


def blank_frame(edit: SetDraft) -> bytes:
    return black_frame(edit.header.width, edit.header.height) + usual_layer(edit)
