"""Adding, renaming, copying and deleting the things of a room."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from core.authoring.editing.sets import hotspots, roads, scenes, stars, views
from core.edit.change import Change
from core.engine.arithmetic import COSINE, SINE, UNIT, angle_between, bearing, distance
from core.formats.geometry import Rect, Xyz
from core.game.game import Game
from studio.editors.rooms.copy_dialog import CopyDialog
from studio.editors.rooms.places import (
    BendAt,
    HotspotAt,
    PathAt,
    Place,
    RoadAt,
    SceneAt,
    StarAt,
    ViewAt,
    Whole,
)
from studio.widgets import present

if TYPE_CHECKING:
    from studio.editors.rooms.editor import RoomEditor

P = ParamSpec("P")


def renaming(game: Game, key: str, place: Place, name: bytes) -> Change:
    match place:
        case SceneAt(scene):
            return scenes.rename_scene(game, key, scene, name)
        case ViewAt(scene, view):
            return views.rename_view(game, key, scene, view, name)
        case HotspotAt(scene, view, index):
            return hotspots.rename_hotspot(game, key, scene, view, index, name)
        case StarAt(star):
            return stars.rename_star(game, key, star, name)
    return scenes.rename_room(game, key, name)


class Acts:
    """Each is one undo step, after which what it made is selected."""

    def __init__(self, editor: "RoomEditor") -> None:
        self._editor, self._key = editor, editor.key

    def adders(self) -> dict[str, Callable[[], object]]:
        return {
            "Add Hotspot": self._add_middle_hotspot,
            "Add Star": lambda: self.add_star(self._ahead(3)),
            "Add View": self.add_view,
            "Add Scene": lambda: self.add_scene(self._ahead(2)),
            "Add Road": self._add_road_ahead,
        }

    def add_hotspot(self, rect: Rect) -> None:
        editor, scene, view = self._editor, self._editor.here.scene, self._editor.here.view
        if not editor.at_rest:
            editor.context.messages.tell("Only a view has hotspots, and this frame is between views.")
            return
        new = HotspotAt(scene, view, len(editor.room.hotspots(scene, view)))
        self._act("Add Hotspot", new, hotspots.add_hotspot, scene, view, rect)

    def add_star(self, position: Xyz) -> None:
        editor = self._editor
        editor.apply_in_steps(
            "Add Star",
            lambda game: stars.add_star(game, self._key, position),
            then=lambda: editor.select(StarAt([*editor.room.stars][-1])),
        )

    def add_view(self, heading: int | None = None) -> None:
        room, scene = self._editor.room, self._editor.here.scene
        self._act("Add View", ViewAt(scene, len(room.views(scene))), views.add_view, scene, heading)

    def add_scene(self, position: Xyz) -> None:
        self._act("Add Scene", SceneAt(len(self._editor.room.scenes)), scenes.add_scene, position)

    def add_bend(self, path: int) -> None:
        """In the middle of the longest leg."""
        points = self._editor.room.points(path)
        index, (start, end) = max(enumerate(pairwise(points)), key=lambda leg: distance(*leg[1]))
        between = points[1:-1]
        between.insert(index, Xyz(*((a + b) // 2 for a, b in zip(start, end, strict=True))))
        self._act("Add Point", BendAt(path, index), stars.route_path, path, between)

    def rename(self, place: Place, text: str) -> None:
        self._editor.apply_in_steps(
            "Rename", lambda game: renaming(game, self._key, place, game.code_page.encode(text))
        )

    def reorder(self, place: Place, to: int) -> None:
        if isinstance(place, HotspotAt) and to < len(self._editor.room.hotspots(place.scene, place.view)):
            at = place.scene, place.view
            self._act("Reorder Hotspots", HotspotAt(*at, to), hotspots.reorder_hotspot, *at, place.index, to)

    def duplicate(self, place: Place) -> None:
        if isinstance(place, HotspotAt):
            at, chosen = (place.scene, place.view), self._hotspots_with(place)
            last = HotspotAt(*at, len(self._editor.room.hotspots(*at)) + len(chosen) - 1)
            self._act("Duplicate Hotspot", last, hotspots.copy_hotspots, *at, chosen, [at])

    def copy_to_views(self, place: HotspotAt) -> None:
        editor, at = self._editor, (place.scene, place.view)

        def copy() -> None:
            chosen, to = self._hotspots_with(place), dialog.chosen()
            editor.apply_in_steps(
                "Copy Hotspot", lambda game: hotspots.copy_hotspots(game, self._key, *at, chosen, to)
            )

        dialog = CopyDialog(editor, editor.room, ViewAt(*at))
        dialog.accepted.connect(copy)
        present(dialog)

    def delete(self, places: Sequence[Place], *, both_ways: bool = True) -> None:
        """Several hotspots go together. Of anything else, only the last chosen goes."""
        act, here = self._act, self._editor.here
        match places[-1]:
            case HotspotAt(scene, view):
                gone = [place.index for place in places if isinstance(place, HotspotAt)]
                act(
                    "Delete Hotspot" + "s" * (len(gone) > 1),
                    here,
                    hotspots.delete_hotspots,
                    scene,
                    view,
                    gone,
                )
            case SceneAt(scene):
                act("Delete Scene", SceneAt(max(0, scene - 1)), scenes.delete_scene, scene)
            case ViewAt(scene, view):
                act("Delete View", ViewAt(scene, max(0, view - 1)), views.delete_view, scene, view)
            case RoadAt(scene, view):
                act("Delete Road", here, roads.delete_road, scene, view, both_ways=both_ways)
            case StarAt(star):
                act("Delete Star", Whole(stars=True), stars.delete_star, star)
            case PathAt(path):
                act("Delete Path", Whole(stars=True), stars.delete_path, path)
            case BendAt(path, index):
                between = [
                    point for at, point in enumerate(self._editor.room.points(path)[1:-1]) if at != index
                ]
                act("Delete Point", PathAt(path), stars.route_path, path, between)

    def _act(
        self,
        name: str,
        selected: Place,
        edit: Callable[Concatenate[Game, str, P], Change],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> None:
        self._editor.apply_and_select(
            name, lambda game: edit(game, self._key, *arguments, **options), selected
        )

    def _hotspots_with(self, place: HotspotAt) -> list[int]:
        selected = [each.index for each in self._editor.view.canvas.selection if isinstance(each, HotspotAt)]
        return selected if place.index in selected else [place.index]

    def _add_middle_hotspot(self) -> None:
        area = self._editor.room.header.viewport
        middle = Rect(-24, -32, 24, 32).moved(area.left + area.width // 2, area.top + area.height // 2)
        self.add_hotspot(middle.clipped(area))

    def _add_road_ahead(self) -> None:
        """To the scene that lies most nearly ahead."""
        editor, scene, view = self._editor, self._editor.here.scene, self._editor.here.view
        rows, record = editor.room.scenes, editor.record
        if len(rows) < 2 or record is None:
            editor.context.messages.tell("A road needs another scene to lead to. Add one first.")
            return

        def aside(goal: int) -> tuple[int, int]:
            start, end = rows[scene].position, rows[goal].position
            off = angle_between(bearing(end.x - start.x, end.y - start.y), record.heading & 255)
            return off // 16, distance(start, end)

        goal = min((at for at in range(len(rows)) if at != scene), key=aside)
        self._act("Add Road", RoadAt(scene, view), roads.add_road, scene, view, goal)

    def _ahead(self, eye_heights: int) -> Xyz:
        """A point of the floor in front of the camera."""
        room, camera = self._editor.room, self._editor.camera
        floor, heading = room.scenes[self._editor.here.scene].position, camera.heading if camera else 0
        reach = eye_heights * max(room.header.eye_height, 50)
        return Xyz(
            floor.x + reach * COSINE[heading] // UNIT, floor.y + reach * SINE[heading] // UNIT, floor.z
        )
