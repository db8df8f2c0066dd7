"""What clicks and drags in the picture and on the plan do to the room."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from core.authoring.editing.sets import hotspots, roads, scenes, stars, views
from core.authoring.editing.sets.sight import point_seen
from core.edit.change import Change
from core.formats.errors import FileError, LimitError
from core.formats.geometry import Xyz
from core.game.game import Game
from studio.editors.common.canvas import Tool
from studio.editors.common.messages import sentence
from studio.editors.common.shapes import Box, Point, Shape
from studio.editors.rooms.places import BendAt, HotspotAt, Room, SceneAt, ShotAt, StarAt, ViewAt

if TYPE_CHECKING:
    from studio.editors.rooms.editor import RoomEditor

_NOUNS = {SceneAt: "Scene", StarAt: "Star", BendAt: "Point", ShotAt: "Camera"}


def moving(game: Game, key: str, place: Hashable, to: Callable[[Xyz], Xyz]) -> Change:
    """`to` gives the thing's new position from its present one."""
    room = Room(game, key)
    match place:
        case SceneAt(scene):
            return scenes.move_scene(game, key, scene, to(room.scenes[scene].position))
        case StarAt(name):
            return stars.move_star(game, key, name, to(room.stars[name].position))
        case BendAt(path, index):
            between = room.points(path)[1:-1]
            between[index] = to(between[index])
            return stars.route_path(game, key, path, between)
        case ShotAt(number, index):
            return roads.move_camera(game, key, number, index, to(room.file.shots(number)[index].position))
    return Change()


class Drags:
    def __init__(self, editor: "RoomEditor") -> None:
        self._editor, self._key = editor, editor.key

    def place_star(self, x: int, y: int) -> None:
        try:
            position = self._sight()(x, y)
        except (LimitError, FileError) as error:
            self._editor.context.messages.tell(sentence(f"No star was placed: {error}"))
        else:
            self._editor.view.canvas.use(Tool.SELECT)
            self._editor.acts.add_star(position)

    def place_scene(self, x: int, y: int) -> None:
        editor = self._editor
        editor.plan.canvas.use(Tool.SELECT)
        editor.acts.add_scene(Xyz(x, y, editor.room.scenes[editor.here.scene].position.z))

    def in_picture(self, shapes: Sequence[Shape], merge_key: Hashable) -> None:
        here, seen = self._editor.here, self._sight()
        rects = {s.id.index: s.rect for s in shapes if isinstance(s, Box) and isinstance(s.id, HotspotAt)}
        points = [shape for shape in shapes if isinstance(shape, Point)]

        def edit(game: Game) -> Change:
            change = hotspots.place_hotspots(game, self._key, here.scene, here.view, rects)
            for point in points:
                if isinstance(point.id, StarAt):
                    change += stars.move_star(
                        game.changed(change), self._key, point.id.name, seen(point.x, point.y)
                    )
            return change

        self._editor.apply_in_steps(
            "Place Hotspot" + "s" * (len(rects) > 1) if rects else "Move Star", edit, merge_key
        )

    def on_plan(self, shapes: Sequence[Shape], merge_key: Hashable) -> None:
        """A direction turns its view, unless it is dragged along with other things."""
        points = [shape for shape in shapes if isinstance(shape, Point)]
        moved = [point for point in points if not isinstance(point.id, ViewAt)]
        if not moved:
            self._turn(points[-1], merge_key)
            return

        def edit(game: Game) -> Change:
            change = Change()
            for point in moved:
                change += moving(game.changed(change), self._key, point.id, _on_ground(point))
            return change

        noun = next(noun for kind, noun in _NOUNS.items() if isinstance(moved[0].id, kind))
        self._editor.apply_in_steps(
            f"Move {noun}" if len(moved) == 1 else "Move on the Plan", edit, merge_key
        )

    def _turn(self, tip: Point, merge_key: Hashable) -> None:
        if isinstance(at := tip.id, ViewAt):
            centre = self._editor.room.scenes[at.scene].position
            heading = round(math.atan2(tip.y - centre.y, tip.x - centre.x) * 256 / math.tau) & 255
            self._editor.apply_in_steps(
                "Turn View",
                lambda game: views.turn_view(game, self._key, at.scene, at.view, heading),
                merge_key,
            )

    def _sight(self) -> Callable[[int, int], Xyz]:
        """From a pixel of the frame that is shown now to a point of the room."""
        file, camera, picture = self._editor.room.file, self._editor.camera, self._editor.picture

        def seen(x: int, y: int) -> Xyz:
            if camera is None:
                raise LimitError("this view has no camera")
            return point_seen(file, camera, picture.depth if picture else None, x, y)

        return seen


def _on_ground(point: Point) -> Callable[[Xyz], Xyz]:
    return lambda old: Xyz(point.x, point.y, old.z)
