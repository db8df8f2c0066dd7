"""A room's scenes, and the settings of the room as a whole."""

from contextlib import suppress

from core.authoring.editing.sets import frames
from core.authoring.editing.sets.draft import SetDraft
from core.authoring.editing.sets.reading import walks
from core.authoring.editing.sets.roads import remove_walk, shift_road_ends
from core.authoring.editing.sets.views import drop_hotspots, new_view
from core.authoring.editing.tables import checked_name, unused_name
from core.edit.change import Change
from core.engine.navigation import AHEAD, LEFT, RIGHT
from core.formats.errors import FileError, LimitError
from core.formats.geometry import Xyz
from core.formats.scripts.tokens import EMPTY_SCRIPT
from core.formats.sets.layout import Quality, Scene, Shot, ShotList, ViewTable
from core.game.game import Game

_COMPASS = {b"north": 192, b"east": 0, b"south": 64, b"west": 128}


def add_scene(game: Game, key: str, position: Xyz) -> Change:
    """With four black views. It goes after the others, as saved games need."""
    edit = SetDraft(game, key)
    name = unused_name(b"scene", edit.scenes, game.code_page)
    scene = Scene.new(name=name, position=position, script=edit.file.add(EMPTY_SCRIPT))
    head = ViewTable.new(author_position=edit.in_author_units(position), script=scene.script, scene_name=name)
    scene.view_table = edit.add_table(head, ViewTable.views, [])
    edit.scenes.append(scene)
    eye = position._replace(z=position.z + edit.header.eye_height)
    black, right = edit.file.add(frames.blank_frame(edit)), []
    for index, (view_name, heading) in enumerate(_COMPASS.items()):
        edit.views(scene).append(new_view(edit, view_name, heading))
        shot = Shot.new(quality=Quality.SOFT, picture=black, pair_id=index + 1, view_index=index)
        right.append(edit.aim(shot, eye, heading))
    left = [right[-index].detached() for index in range(len(right))]
    for shot in left:
        shot.quality = Quality.SHARP
    scene.right_ring = edit.add_table(ShotList.new(), ShotList.shots, right)
    scene.left_ring = edit.add_table(ShotList.new(), ShotList.shots, left)
    edit.draft.warn("A game saved in this room knows the new scene only once it enters the room again.")
    return edit.change()


def rename_scene(game: Game, key: str, scene: int, name: bytes) -> Change:
    """Also the copy of the name by which roads arrive."""
    edit = SetDraft(game, key)
    record = edit.scenes[scene]
    old = record.name
    if name != old:
        if name.lower() in (LEFT, RIGHT, AHEAD):
            raise LimitError("that name would hide the direction left, right or strait from scripts")
        record.name = checked_name(name, edit.scenes, scene, "scene")
        edit.view_table(record).scene_name = name
        if edit.header.default_scene.lower() == old.lower():
            edit.header.default_scene = name
    if name.lower() != old.lower():
        edit.draft.warn("Scripts that name this scene, and games saved in it, will not find it.")
    return edit.change()


def move_scene(game: Game, key: str, scene: int, position: Xyz) -> Change:
    """With its cameras and the ends of its roads. The pictures stay as they are."""
    edit = SetDraft(game, key)
    record = edit.scenes[scene]
    by = Xyz(*(new - old for new, old in zip(position, record.position, strict=True)))
    if any(by):
        record.position, edit.view_table(record).author_position = position, edit.in_author_units(position)
        for shot in (shot for ring in edit.rings(record) for shot in ring):
            edit.aim(shot, Xyz(*(a + b for a, b in zip(shot.position, by, strict=True))), shot.heading)
        shift_road_ends(edit, scene, by)
        edit.draft.warn("The pictures have not moved, so props and actors now stand elsewhere in them.")
    return edit.change()


def delete_scene(game: Game, key: str, scene: int) -> Change:
    """With every road from it and to it."""
    edit = SetDraft(game, key)
    if len(edit.scenes) == 1:
        raise LimitError("a room needs at least one scene")
    for walk in walks(edit.room):
        if scene in (walk.scene, walk.goal):
            remove_walk(edit, walk)
    gone = edit.scenes.pop(scene)
    edit.dropped += [gone.view_table, gone.right_ring, gone.left_ring, gone.script]
    # Deleting a damaged scene is one way to mend the room.
    with suppress(FileError):
        edit.dropped += [
            shot.picture for ring in (gone.right_ring, gone.left_ring) for shot in edit.shots(ring)
        ]
        for view in edit.views(gone):
            drop_hotspots(edit, view)
    if edit.header.default_scene.lower() == gone.name.lower():
        edit.header.default_scene = edit.header.default_view = b""
    edit.draft.warn("Games saved anywhere in this room hold its number of scenes, and may no longer load.")
    return edit.change()


def rename_room(game: Game, key: str, name: bytes) -> Change:
    edit = SetDraft(game, key)
    if name != edit.header.name:
        edit.header.name = checked_name(name, [], None, "room")
        edit.draft.warn("Scripts and saved games place actors and props by the room's former name.")
    return edit.change()


def open_at(game: Game, key: str, scene: int, view: int) -> Change:
    """Where the room opens when a script names no scene."""
    edit = SetDraft(game, key)
    edit.header.default_scene = edit.scenes[scene].name
    edit.header.default_view = edit.views(edit.scenes[scene])[view].name
    return edit.change()


def set_far_limit(game: Game, key: str, far_limit: int) -> Change:
    edit = SetDraft(game, key)
    if far_limit < edit.header.depth_levels:
        raise LimitError(
            f"the far limit must be at least the number of depth levels, {edit.header.depth_levels}"
        )
    edit.header.far_limit = far_limit
    edit.draft.warn("Each depth level now means another distance. Games saved in this room keep the former.")
    return edit.change()
