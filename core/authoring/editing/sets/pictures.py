"""Replacing a room's pictures and their depth. Every other shot keeps its pixels.

A picture without depth leaves the shot's own. If it brings another palette, the room is matched to that.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from core.authoring.editing.importing import recoloured
from core.authoring.editing.sets import frames
from core.authoring.editing.sets.draft import SetDraft
from core.authoring.editing.sets.reading import resting_shot, shot_lists, shot_picture, view_facing, walks
from core.edit.change import Change
from core.engine.arithmetic import angle_between
from core.formats.codecs.depth import encode_depth
from core.formats.codecs.frame import encode_frame
from core.formats.codecs.palette import Palette, decode_palette, encode_palette
from core.formats.errors import FileError, LimitError
from core.formats.geometry import Xyz
from core.formats.pictures import Picture, PictureDecoder
from core.formats.sets.layout import BETWEEN_VIEWS, Quality, Shot
from core.game.game import Game


def replace_shot(game: Game, key: str, shot_list: int, shot: int, picture: Picture) -> Change:
    return _replace(SetDraft(game, key), {(shot_list, shot): picture})


def replace_view(game: Game, key: str, scene: int, view: int, picture: Picture) -> Change:
    """In both rings, and at the ends of those roads that show the very same picture."""
    edit = SetDraft(game, key)
    room, record = edit.room, edit.scenes[scene]
    places = [
        (ring, index)
        for ring in (record.right_ring, record.left_ring)
        for index, shot in enumerate(room.shots(ring))
        if shot.view_index == view
    ]
    ends = []
    for walk in walks(room):
        shots = room.shots(walk.shot_list)
        if (walk.scene, walk.view) == (scene, view):
            ends.append((walk.shot_list, 0))
        if walk.goal == scene and view_facing(edit.views(record), shots[-1].heading) == view:
            ends.append((walk.shot_list, len(shots) - 1))
    with suppress(FileError):
        resting = frames.alone(edit, *resting_shot(room, scene, view))
        places += [end for end in ends if frames.alone(edit, *end) == resting]
    return _replace(edit, dict.fromkeys(places, picture))


def replace_film(game: Game, key: str, shot_list: int, pictures: Sequence[Picture]) -> Change:
    """A whole ring or walk, from its first shot on. Another number of pictures is spread evenly over it."""
    edit = SetDraft(game, key)
    shots = edit.shots(shot_list)
    if len(pictures) == len(shots):
        return _replace(edit, {(shot_list, index): picture for index, picture in enumerate(pictures)})
    if frames.is_ring(shots):
        scene = next(each for each in edit.scenes if shot_list in (each.right_ring, each.left_ring))
        if scene.right_ring == scene.left_ring:
            edit.rings(scene)
        spread = _spread_round(edit, shots, len(pictures), 1 if shot_list == scene.right_ring else -1)
    else:
        spread = _spread_along(edit, shots, len(pictures))
    edit.dropped += [shot.picture for shot in shots]
    for shot in spread:
        shot.picture = 0
    shots[:] = spread
    return _write(edit, list(zip(spread, pictures, strict=True)), [])


def _replace(edit: SetDraft, pictures: Mapping[tuple[int, int], Picture]) -> Change:
    changed = {place: picture for place, picture in pictures.items() if not _shows(edit, *place, picture)}
    freed = [framing for place in changed for framing in frames.freed_after(edit, *place)]
    return _write(
        edit, [(edit.shots(number)[at], picture) for (number, at), picture in changed.items()], freed
    )


def _shows(edit: SetDraft, shot_list: int, shot: int, picture: Picture) -> bool:
    content = shot_picture(edit.room, shot_list, shot)
    if content is None or not edit.room.shots(shot_list)[shot].picture:
        return False
    try:
        old = PictureDecoder(edit.room.containers).decode(content)
    except FileError:
        return False
    same_depth = picture.depth is None or (old.depth is not None and np.array_equal(old.depth, picture.depth))
    return (
        same_depth
        and np.array_equal(old.pixels, picture.pixels)
        and np.array_equal(old.palette, picture.palette)
    )


def _write(edit: SetDraft, new: Sequence[tuple[Shot, Picture]], freed: list[frames.Framing]) -> Change:
    if not new:
        return edit.change()
    size, palette = (edit.header.height, edit.header.width), new[0][1].palette
    for _, picture in new:
        if picture.pixels.shape != size or (picture.depth is not None and picture.depth.shape != size):
            raise LimitError(f"the room's pictures and their depth must be {size[1]} x {size[0]} pixels")
    gains_depth = any(each.depth is not None for _, each in new) and not frames.usual_layer(edit)
    spare = frames.open_layer(edit) if gains_depth else b""
    if gains_depth or not np.array_equal(palette, decode_palette(edit.header.palette)):
        freed = _rewritten(edit, palette, spare)
    for shot, picture in new:
        layer = (
            frames.own_layer(edit, shot) or spare if picture.depth is None else encode_depth(picture.depth)
        )
        freed.append((shot, encode_frame(picture.pixels) + layer))
    frames.set_pictures(edit, freed)
    return edit.change()


def _rewritten(edit: SetDraft, palette: Palette, spare_layer: bytes) -> list[frames.Framing]:
    """All of the room's pictures, standing alone, in that palette, and with a layer if they had none."""
    old, decoder, framings = decode_palette(edit.header.palette), PictureDecoder(edit.room.containers), []
    entries = recoloured(np.arange(256, dtype=np.uint8), old, palette)
    for number in shot_lists(edit.room):
        for index, shot in enumerate(edit.shots(number)):
            with suppress(FileError):
                if shot.picture and (content := shot_picture(edit.room, number, index)):
                    pixels = entries[decoder.decode(content).pixels]
                    framings.append(
                        (shot, encode_frame(pixels) + (frames.own_layer(edit, shot) or spare_layer))
                    )
    if not np.array_equal(old, palette):
        edit.header.palette = encode_palette(palette)
        edit.draft.warn(
            "Props and actors in this room may change colour, and games saved in it keep the former colours."
        )
    return framings


def _spread_round(edit: SetDraft, shots: Sequence[Shot], count: int, sense: int) -> list[Shot]:
    first, spread = shots[0], []
    for index in range(count):
        shot = Shot.new(view_index=BETWEEN_VIEWS)
        spread.append(
            edit.aim(shot, first.position, first.heading + sense * round(index * 256 / count) & 255)
        )
    for standpoint in (shot for shot in shots if shot.view_index >= 0):
        near = [at for at, each in enumerate(spread) if angle_between(each.heading, standpoint.heading) <= 1]
        free = next((at for at in near if spread[at].view_index < 0), None)
        if free is None:
            raise LimitError(
                f"none of {count} evenly spread pictures faces the view at heading {standpoint.heading};"
                f" the ring has {len(shots)} now"
            )
        spread[free] = standpoint.detached()
    return spread


def _spread_along(edit: SetDraft, shots: Sequence[Shot], count: int) -> list[Shot]:
    if count < 2:
        raise LimitError("a road needs at least 2 pictures")
    spread = [shots[0].detached()]
    for index in range(1, count - 1):
        whole, part = divmod(index * (len(shots) - 1) / (count - 1), 1)
        start, end = shots[int(whole)], shots[min(int(whole) + 1, len(shots) - 1)]
        position = Xyz(
            *(round(a + (b - a) * part) for a, b in zip(start.position, end.position, strict=True))
        )
        heading = start.heading + round(((end.heading - start.heading + 128) % 256 - 128) * part) & 255
        spread.append(edit.aim(Shot.new(quality=Quality.MOVING), position, heading))
    return [*spread, shots[-1].detached()]
