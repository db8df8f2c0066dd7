"""The things of a room that can be selected, and the room as the editor's parts read it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from core.authoring.editing.sets.reading import Walk, shot_picture, walks
from core.formats.errors import FileError
from core.formats.geometry import Xyz
from core.formats.pictures import Picture
from core.formats.sets.layout import Painting, StarRecord, View
from core.formats.sets.reader import SetFile, Star
from core.game.game import Game
from studio.editors.common.outline import Can, Node
from studio.editors.common.pictures import FilePictures


@dataclass(frozen=True)
class Whole:
    """The room itself, or the heading of its stars."""

    stars: bool = False


@dataclass(frozen=True)
class SceneAt:
    scene: int


@dataclass(frozen=True)
class ViewAt:
    scene: int
    view: int


@dataclass(frozen=True)
class HotspotAt:
    scene: int
    view: int
    index: int


@dataclass(frozen=True)
class RoadAt:
    scene: int
    view: int


@dataclass(frozen=True)
class ShotAt:
    shot_list: int
    index: int


@dataclass(frozen=True)
class StarAt:
    name: bytes


@dataclass(frozen=True)
class PathAt:
    record: int


@dataclass(frozen=True)
class BendAt:
    """One of the points between a path's two stars."""

    record: int
    index: int


Place = Whole | SceneAt | ViewAt | HotspotAt | RoadAt | ShotAt | StarAt | PathAt | BendAt
_NAMED = Can.RENAME | Can.DELETE


class Room:
    """One revision of a set. A damaged table reads as empty, so that it spoils only itself."""

    def __init__(self, game: Game, key: str) -> None:
        self.file = file = SetFile(game.containers(key))
        self.header, self.scenes, self.text = file.header, file.scenes, game.code_page.decode
        self.walks = {RoadAt(walk.scene, walk.view): walk for walk in walks(file)}
        self.pictures = FilePictures(file.containers)
        self.stars: dict[bytes, Star] = {}
        self.paths: dict[int, StarRecord] = {}
        with suppress(FileError):
            table = file.stars(self.header.star_table)
            self.stars = {star.name: star for star in table if table.find(star.name) is star}
            self.paths = {
                at: row for at, row in enumerate(file.star_records(self.header.star_table)) if row.path
            }

    def views(self, scene: int) -> Sequence[View]:
        try:
            return self.file.views(self.scenes[scene].view_table)
        except FileError:
            return ()

    def hotspots(self, scene: int, view: int) -> Sequence[Painting]:
        try:
            return self.file.paintings(self.views(scene)[view].painting_table)
        except (FileError, IndexError):
            return ()

    def points(self, path: int) -> list[Xyz]:
        """Both stars included."""
        with suppress(FileError):
            if len(points := self.file.path(self.paths[path].path).points) > 1:
                return [point.position for point in points]
        return [self.paths[path].position, self.paths[path].second_position]

    def picture(self, shot: ShotAt) -> Picture | None:
        content = shot_picture(self.file, shot.shot_list, shot.index)
        return self.pictures.picture(content) if content else None

    def scene_name(self, scene: int | None) -> str:
        return "nowhere" if scene is None else self.text(self.scenes[scene].name)

    def walk_of(self, shot_list: int) -> Walk | None:
        return next((walk for walk in self.walks.values() if walk.shot_list == shot_list), None)

    def has(self, place: Place) -> bool:
        match place:
            case SceneAt(scene):
                return scene < len(self.scenes)
            case ViewAt(scene, view):
                return scene < len(self.scenes) and view < len(self.views(scene))
            case HotspotAt(scene, view, index):
                return scene < len(self.scenes) and index < len(self.hotspots(scene, view))
            case RoadAt():
                return place in self.walks
            case ShotAt(number, index):
                with suppress(FileError):
                    is_ring = any(number in (each.right_ring, each.left_ring) for each in self.scenes)
                    return bool(is_ring or self.walk_of(number)) and index < len(self.file.shots(number))
                return False
            case StarAt(name):
                return name in self.stars
            case PathAt(record):
                return record in self.paths
            case BendAt(record, index):
                return record in self.paths and index < len(self.points(record)) - 2
        return True

    @cached_property
    def roads(self) -> dict[RoadAt, list[tuple[int, int]]]:
        """Where each one's cameras stand, seen from above."""
        shots = self.file.shots
        return {at: [shot.position[:2] for shot in shots(walk.shot_list)] for at, walk in self.walks.items()}

    @cached_property
    def nodes(self) -> list[Node]:
        text = self.text
        scenes = [
            Node(SceneAt(at), text(scene.name), "map-marker-outline", _NAMED, self._view_nodes(at))
            for at, scene in enumerate(self.scenes)
        ]
        stars = [Node(StarAt(name), text(name), "star-outline", _NAMED) for name in self.stars]
        stars += [
            Node(PathAt(at), f"{text(row.name)} – {text(row.second_name)}", "vector-polyline", Can.DELETE)
            for at, row in self.paths.items()
        ]
        heading = Node(Whole(stars=True), "Stars and paths", "star-four-points-outline", Can.NOTHING, stars)
        return [Node(Whole(), text(self.header.name), "floor-plan", Can.RENAME, [heading, *scenes])]

    def _view_nodes(self, scene: int) -> list[Node]:
        nodes = []
        for index, view in enumerate(self.views(scene)):
            inside = [
                Node(HotspotAt(scene, index, at), self.text(row.name), "vector-square")
                for at, row in enumerate(self.hotspots(scene, index))
            ]
            if walk := self.walks.get(RoadAt(scene, index)):
                inside.append(
                    Node(RoadAt(scene, index), f"to {self.scene_name(walk.goal)}", "walk", Can.DELETE)
                )
            nodes.append(Node(ViewAt(scene, index), self.text(view.name), "eye-outline", _NAMED, inside))
        return nodes
