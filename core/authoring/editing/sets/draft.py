"""A set's tables as lists to change, of which only those that differ are written."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from core.authoring.editing.tables import remove_unused
from core.edit.change import Change
from core.formats.contents import list_contents
from core.formats.errors import FileError
from core.formats.geometry import Xyz
from core.formats.layout import Record, Rows, joined
from core.formats.sets.layout import (
    Painting,
    PaintingTable,
    Road,
    RoadTable,
    Scene,
    SceneIndex,
    SceneIndexRow,
    Shot,
    ShotList,
    StarRecord,
    StarTable,
    View,
    ViewTable,
)
from core.formats.sets.reader import SetFile
from core.game.draft import Draft
from core.game.game import Game

R = TypeVar("R", bound=Record)


class _Table(NamedTuple):
    head: Any
    field: Rows[Any]
    rows: list[Any]
    as_read: bytes | None


class SetDraft:
    """`room` reads the file as it was. Whatever else is given out may be assigned to, and will be written."""

    def __init__(self, game: Game, key: str) -> None:
        self.draft = Draft(game)
        self.file = self.draft.file(key)
        self.room = SetFile(game.containers(key))
        self.header = self.room.header.editable()
        self.scenes = [scene.detached() for scene in self.room.scenes]
        self.dropped: list[int] = []
        """Containers to remove if nothing refers to them in the end."""
        self._tables: dict[int, _Table] = {}

    def views(self, scene: Scene) -> list[View]:
        self.view_table(scene)
        return self._tables[scene.view_table].rows

    def view_table(self, scene: Scene) -> ViewTable:
        """For the fields before the views."""
        if (number := scene.view_table) not in self._tables:
            self._open(number, self.room.view_table(number), ViewTable.views, self.room.views(number))
        head: ViewTable = self._tables[number].head
        return head

    def shots(self, number: int) -> list[Shot]:
        if number not in self._tables:
            self._open(number, self.room.shot_list(number), ShotList.shots, self.room.shots(number))
        return self._tables[number].rows

    def rings(self, scene: Scene) -> tuple[list[Shot], list[Shot]]:
        """Right and left. One that also serves as another ring is copied first."""
        for side in ("left_ring", "right_ring"):
            number = getattr(scene, side)
            if sum((each.right_ring, each.left_ring).count(number) for each in self.scenes) > 1:
                shots = [shot.detached() for shot in self.shots(number)]
                setattr(scene, side, self.add_table(ShotList.new(), ShotList.shots, shots))
        return self.shots(scene.right_ring), self.shots(scene.left_ring)

    def paintings(self, scene: int, view: int) -> list[Painting]:
        """A view that has no table, or shares one, is given its own."""
        row = self.views(self.scenes[scene])[view]
        if (number := row.painting_table) not in self._tables:
            rows = self.room.paintings(number)
            if number == 0 or sum(each.painting_table == number for each in self.all_views()) > 1:
                number = self.add_table(
                    PaintingTable.new(), PaintingTable.paintings, list(map(Painting.detached, rows))
                )
                row.painting_table = number
            else:
                self._open(number, self.file.record(PaintingTable, number), PaintingTable.paintings, rows)
        return self._tables[number].rows

    @cached_property
    def stars(self) -> list[StarRecord]:
        number = self.header.star_table
        rows = self.room.star_records(number)
        return self._open(number, self.file.record(StarTable, number), StarTable.records, rows)

    @cached_property
    def roads(self) -> list[Road]:
        """The authoring tool's list. Where the file has none that can be read, changes to this are lost."""
        with suppress(FileError):
            if self.holds(number := self.header.road_table, RoadTable):
                head, rows = self.file.record(RoadTable, number), self.room.roads
                if len(head.data) < RoadTable.SIZE + Road.SIZE * len(rows):
                    rows = [Road.new(outline=r.outline, outbound=r.outbound, inbound=r.inbound) for r in rows]
                return self._open(number, head, RoadTable.roads, rows)
        return []

    def all_views(self) -> list[View]:
        """Of the scenes that can be read."""
        found: list[View] = []
        for scene in self.scenes:
            with suppress(FileError):
                found += self.views(scene)
        return found

    def add_table(self, head: Record, field: Rows[R], rows: list[R]) -> int:
        number = self.file.add(head)
        self._tables[number] = _Table(head, field, rows, None)
        return number

    def holds(self, number: int, layout: type[Record]) -> bool:
        """References that the original never follows may lead anywhere in other tools' files."""
        return self._layouts.get(number) is layout

    def in_author_units(self, point: Sequence[float]) -> tuple[float, ...]:
        world, author = self.header.extent.bottom, self.header.author_extent[2]
        scale = author / world if world > 0 and 0 < author < math.inf else 1
        return tuple(each * scale for each in point)

    def aim(self, shot: Shot, position: Xyz, heading: int) -> Shot:
        """Sets the camera, in both of its forms."""
        if position != shot.position:
            shot.position, shot.author_position = position, self.in_author_units(position)
        if heading != shot.heading:
            shot.heading, shot.author_heading = heading, heading * math.tau / 256
        return shot

    def change(self) -> Change:
        if joined(self.scenes) != joined(self.room.scenes):
            self.file.put(self.header.scene_table, joined(self.scenes))
            self.header.scene_count = len(self.scenes)
            with suppress(FileError):
                self._index_scenes()
        for number, (head, field, rows, as_read) in self._tables.items():
            if head.own_bytes() + joined(rows) != as_read:
                field.__set__(head, rows)
                self.file.put(number, head)
        if self.header.data != self.room.header.data:
            self.file.put(0, self.header)
        if self.dropped:
            remove_unused(self.file, [number for number in self.dropped if number > 0])
        return self.draft.change()

    def _open(self, number: int, head: Record, field: Rows[R], rows: Sequence[R]) -> list[R]:
        self._tables[number] = _Table(
            head.editable(), field, [row.detached() for row in rows], head.own_bytes() + joined(rows)
        )
        return self._tables[number].rows

    @cached_property
    def _layouts(self) -> dict[int, type[Record] | None]:
        return {number: use.layout for number, use in list_contents(self.room.containers).by_number.items()}

    def _index_scenes(self) -> None:
        def references(scenes: Sequence[Scene]) -> list[tuple[int, int, int]]:
            return [(each.view_table, each.right_ring, each.left_ring) for each in scenes]

        wanted, number = references(self.scenes), self.header.scene_index
        if wanted != references(self.room.scenes) and self.holds(number, SceneIndex):
            index = self.file.record(SceneIndex, number)
            rows = self._open(number, index, SceneIndex.scenes, index.scenes)
            known = {row.view_table: row for row in rows}
            rows[:] = [known.get(table) or SceneIndexRow.new() for table, _, _ in wanted]
            for row, each in zip(rows, wanted, strict=True):
                row.view_table, row.right_ring, row.left_ring = each
            if not any(row.flag for row in rows):
                rows[0].flag = 1
