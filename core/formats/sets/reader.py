"""Reads a set."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.geometry import Xyz
from core.formats.names import Table
from core.formats.reader import Reader, cached
from core.formats.sets.layout import (
    Painting,
    PaintingTable,
    Road,
    RoadOutline,
    RoadTable,
    Scene,
    SetHeader,
    Shot,
    ShotList,
    StarPath,
    StarRecord,
    StarTable,
    View,
    ViewTable,
)

# The browser port's sets are of version 4, and are known by their header's length and lack of a scene index.
_PORT_HEADER_SIZE = 2612
_PORT_ROAD_SIZE = 12


class Star(NamedTuple):
    name: bytes
    position: Xyz


class SetFile(Reader):
    """Tables are asked for by container number, as the records and saved games give it."""

    NOUN = "set"
    header: SetHeader

    def __init__(self, containers: Containers) -> None:
        super().__init__(containers)
        self.header = self._read_header(SetHeader)
        self._from_port = len(self.header.data) == _PORT_HEADER_SIZE and self.header.scene_index == 0

    @cached_property
    def depth_unit(self) -> int:
        """World units to a depth level. It is 0 if the far limit is below the number of levels."""
        if self.header.depth_levels == 0:
            raise FileError(self.header.origin, "the set has 0 depth levels")
        return int(self.header.far_limit / self.header.depth_levels)

    @property
    def scenes(self) -> Table[Scene]:
        return self.scene_table(self.header.scene_table, self.header.scene_count)

    @cached
    def scene_table(self, number: int, count: int) -> Table[Scene]:
        """A loaded game takes the number and the count from the save instead of the header."""
        if count < 1:
            raise FileError(self.header.origin, "the set has no scenes")
        data = self.containers.read(self._required(number, "the scene table"))
        return Table(Scene.array(data, count, 0, self.containers.origin(number)))

    @cached
    def view_table(self, number: int) -> ViewTable:
        table = self._follow(ViewTable, number, "a view table")
        if self._from_port and not table.scene_name:
            table = table.editable()
            table.scene_name = next((s.name[:15] for s in self.scenes if s.view_table == number), b"")
            self._repaired("The view tables lack their scenes' names; those of the scene table are used.")
        return table

    @cached
    def views(self, view_table: int) -> Table[View]:
        table = self.view_table(view_table)
        if table.count == 0:
            raise FileError(table.origin, "the scene has no views")
        return Table(table.views)

    @cached
    def paintings(self, painting_table: int) -> Table[Painting]:
        if painting_table == 0:
            return Table()
        return Table(self.containers.record(PaintingTable, painting_table).paintings)

    @cached
    def shot_list(self, number: int) -> ShotList:
        """A ring or one direction of a road."""
        shots = self._follow(ShotList, number, "a ring or road")
        if self._from_port and (roads := self._roads_by_ring.get(number)):
            shots = shots.editable()
            for shot in shots.shots:
                if shot.road <= 0 and shot.view_index in roads:
                    shot.road = roads[shot.view_index]
                    self._repaired("No shot refers to a road; roads are found through the road table.")
        return shots

    @cached
    def shots(self, shot_list: int) -> Sequence[Shot]:
        return tuple(self.shot_list(shot_list).shots)

    def standpoint(self, ring: int, view_index: int) -> int:
        """The index in the ring of the first shot that shows the view."""
        try:
            return self._view_indexes(ring).index(view_index)
        except ValueError:
            cause = f"the ring has no shot of view {view_index + 1}"
            raise FileError(self.containers.origin(ring), cause) from None

    def road_ahead(self, scene: Scene, view_index: int) -> int | None:
        """The shot list walked by going straight on from a view."""
        road = self.shots(scene.right_ring)[self.standpoint(scene.right_ring, view_index)].road
        return road if road > 0 else None

    def chain(self, shot_list: int, index: int) -> list[int]:
        """The pictures to decode, in order and into one buffer, to show one shot by itself."""
        shots, views = self.shots(shot_list), self._view_indexes(shot_list)
        pictures = []
        # Negative indexes carry a ring round its end.
        for earlier in range(index, index - len(shots) if max(views) >= 0 else -1, -1):
            if picture := shots[earlier].picture:
                pictures.append(picture)
                if views[earlier] >= 0:
                    break
        return pictures[::-1]

    @cached
    def star_records(self, star_table: int) -> Sequence[StarRecord]:
        """A record has a second star only if its `path` is not 0."""
        table = self._follow(StarTable, star_table, "the star table")
        if self._from_port:
            table = table.editable()
            for record in table.records:
                if record.path >> 16:
                    record.path &= 0xFFFF
                    self._repaired(
                        "A path's container number has a heading in its upper half; it is dropped."
                    )
        return tuple(table.records)

    @cached
    def stars(self, star_table: int) -> Table[Star]:
        stars = []
        for record in self.star_records(star_table):
            stars.append(Star(record.name, record.position))
            if record.path != 0:
                stars.append(Star(record.second_name, record.second_position))
        return Table(stars)

    @cached
    def path(self, number: int) -> StarPath:
        return self._follow(StarPath, number, "a path")

    @cached_property
    def roads(self) -> Sequence[Road]:
        """The authoring tool's list. It does not decide which roads can be walked: see `road_ahead`."""
        if self.header.road_table <= 0:
            return ()
        table = self.containers.record(RoadTable, self.header.road_table)
        if self._from_port and len(table.data) == RoadTable.SIZE + _PORT_ROAD_SIZE * table.count:
            starts = range(RoadTable.SIZE, len(table.data), _PORT_ROAD_SIZE)
            return tuple(Road(table.data, start, table.origin) for start in starts)
        return tuple(table.roads)

    def outline(self, road: Road) -> RoadOutline:
        return self._follow(RoadOutline, road.outline, "a road's outline")

    @cached
    def _view_indexes(self, shot_list: int) -> Sequence[int]:
        return [shot.view_index for shot in self.shots(shot_list)]

    @cached_property
    def _roads_by_ring(self) -> dict[int, dict[int, int]]:
        """For each ring, the road that the road table starts at each view index."""
        by_view_id: dict[int, int] = {}
        by_ring = {}
        # A damaged table loses its own roads, and no ring.
        with suppress(FileError):
            for road in self.roads:
                outline = self.outline(road)
                by_view_id.setdefault(outline.start_view, road.outbound)
                by_view_id.setdefault(outline.end_view, road.inbound)
        for scene in self.scenes:
            with suppress(FileError):
                views = enumerate(self.views(scene.view_table))
                roads = {index: by_view_id[view.id] for index, view in views if view.id in by_view_id}
                by_ring[scene.right_ring] = by_ring[scene.left_ring] = roads
        return by_ring
