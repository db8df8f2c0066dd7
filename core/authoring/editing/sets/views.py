"""A scene's views, and their standpoints in its two rings."""

import math
from collections.abc import Sequence

from core.authoring.editing.sets import frames
from core.authoring.editing.sets.draft import SetDraft
from core.authoring.editing.sets.reading import Walk
from core.authoring.editing.sets.roads import keeping_arrivals, remove_walk
from core.authoring.editing.tables import checked_name, unused_name
from core.edit.change import Change
from core.engine.arithmetic import angle_between
from core.formats.errors import LimitError
from core.formats.sets.layout import BETWEEN_VIEWS, Quality, Shot, View
from core.game.game import Game

_NAMED = "Scripts that name this view, and games saved in it, will not find it."


def add_view(game: Game, key: str, scene: int, heading: int | None = None) -> Change:
    """By default in the widest gap. It takes the turn's picture that faces that way, or else a black one."""
    edit = SetDraft(game, key)
    record = edit.scenes[scene]
    views, stored = edit.views(record), (record.right_ring, record.left_ring)
    heading = _free_heading(views, edit.shots(record.left_ring)) if heading is None else heading
    _check_free(views, heading)
    framings, rings = [], edit.rings(record)
    pair_id = 1 + max(shot.pair_id for ring in rings for shot in ring) & 0x7FFF_FFFF
    for number, ring, sense, quality in zip(
        stored, rings, (1, -1), (Quality.SOFT, Quality.SHARP), strict=True
    ):
        before = min(range(len(ring)), key=lambda at: sense * (heading - ring[at].heading) % 256)
        if ring[before].heading == heading and ring[before].view_index < 0:
            shot = ring[before]
            framings.append((shot, frames.alone(edit, number, before)))
        else:
            # A ring that has just been copied has the same shots under another number.
            freed = frames.freed_after(edit, number, before)
            framings += [(ring[edit.shots(number).index(old)], frame) for old, frame in freed]
            shot = edit.aim(ring[before].detached(), ring[before].position, heading)
            shot.picture, shot.pair_id = 0, pair_id
            framings.append((shot, frames.blank_frame(edit)))
            ring.insert(before + 1, shot)
        shot.view_index, shot.quality, shot.road = len(views), quality, 0
    frames.set_pictures(edit, framings)
    with keeping_arrivals(edit, scene):
        views.append(new_view(edit, unused_name(b"view", views, game.code_page), heading))
    return edit.change()


def rename_view(game: Game, key: str, scene: int, view: int, name: bytes) -> Change:
    edit = SetDraft(game, key)
    views = edit.views(edit.scenes[scene])
    old = views[view].name
    if name != old:
        views[view].name = checked_name(name, views, view, "view")
        if _is_default(edit, scene, old):
            edit.header.default_view = name
    if name.lower() != old.lower():
        edit.draft.warn(_NAMED)
    return edit.change()


def turn_view(game: Game, key: str, scene: int, view: int, heading: int) -> Change:
    """The shots of the turns on either side are spread anew. The pictures stay as they are."""
    edit = SetDraft(game, key)
    record = edit.scenes[scene]
    views = edit.views(record)
    old, others = views[view].heading, [each for each in views if each is not views[view]]
    if heading == old:
        return edit.change()
    _check_free(others, heading)
    low = min((each.heading for each in others), key=lambda other: (old - other) % 256, default=old)
    high = min((each.heading for each in others), key=lambda other: (other - old) % 256, default=old)
    span = (high - low) % 256 or 256
    if others and (heading - low) % 256 >= span:
        raise LimitError(f"a view cannot turn past its neighbours, at headings {low} and {high}")
    was, now = (old - low) % 256, (heading - low) % 256
    for shot in (shot for ring in edit.rings(record) for shot in ring):
        at, to = (shot.heading - low) % 256, shot.heading
        if shot.view_index == view or not others:
            to = shot.heading + heading - old
        elif shot.view_index < 0 and 0 < at < span:
            to = low + round(
                at * now / was if at <= was else span - (span - at) * (span - now) / (span - was)
            )
        edit.aim(shot, shot.position, to & 255)
    with keeping_arrivals(edit, scene):
        views[view].heading, views[view].author_heading = heading, heading * math.tau / 256
    edit.draft.warn("The pictures have not turned, so props and actors now stand elsewhere in them.")
    return edit.change()


def delete_view(game: Game, key: str, scene: int, view: int) -> Change:
    """With its hotspots and the walk that starts from it. A filmed turn keeps its picture, and passes by."""
    edit = SetDraft(game, key)
    record = edit.scenes[scene]
    views = edit.views(record)
    if len(views) == 1:
        raise LimitError("a scene needs at least one view")
    if road := edit.room.road_ahead(record, view):
        remove_walk(edit, Walk(scene, view, road, None))
    gone = views.pop(view)
    drop_hotspots(edit, gone)
    for ring in edit.rings(record):
        is_filmed = any(shot.view_index < 0 and shot.picture for shot in ring)
        for shot in list(ring):
            if shot.view_index > view:
                shot.view_index -= 1
            elif shot.view_index == view and is_filmed:
                shot.view_index, shot.quality, shot.road = BETWEEN_VIEWS, Quality.MOVING, 0
            elif shot.view_index == view:
                ring.remove(shot)
                edit.dropped.append(shot.picture)
    if _is_default(edit, scene, gone.name):
        edit.header.default_view = b""
    edit.draft.warn(_NAMED)
    return edit.change()


def new_view(edit: SetDraft, name: bytes, heading: int) -> View:
    last_id = max((view.id for view in edit.all_views()), default=0)
    return View.new(name=name, heading=heading, author_heading=heading * math.tau / 256, id=last_id + 1)


def drop_hotspots(edit: SetDraft, view: View) -> None:
    edit.dropped += [view.painting_table, *(row.script for row in edit.room.paintings(view.painting_table))]


def _is_default(edit: SetDraft, scene: int, view: bytes) -> bool:
    header = edit.header
    opening = edit.room.scenes.position(header.default_scene) or 0
    return opening == scene and header.default_view.lower() == view.lower()


def _check_free(views: Sequence[View], heading: int) -> None:
    View.heading.pack(heading)
    if any(view.heading == heading for view in views):
        raise LimitError(f"another view of the scene has heading {heading}")


def _free_heading(views: Sequence[View], ring: Sequence[Shot]) -> int:
    def room_at(heading: int) -> int:
        return min(angle_between(heading, view.heading) for view in views)

    filmed = [shot.heading & 255 for shot in ring if shot.view_index < 0 and room_at(shot.heading)]
    return max(filmed or range(256), key=room_at)
