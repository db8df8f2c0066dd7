"""Outlines of rooms and stages."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from core.authoring.rewriting.outline import Group, Outliner, Thing, rectangle
from core.authoring.rooms.camera import to_model
from core.authoring.rooms.routes import COMPASS
from core.authoring.sources.models.space import Space
from core.authoring.sources.table import Table
from core.formats.codecs.depth import decode_depth
from core.formats.codecs.frame import depth_layer
from core.formats.errors import LimitError
from core.formats.geometry import Xyz
from core.formats.sets.layout import Painting, Scene
from core.formats.sets.reader import SetFile
from core.formats.stages.layout import Button
from core.formats.stages.reader import StageFile


def outline_stage(outliner: Outliner) -> Thing:
    file = StageFile(outliner.file)
    header, flats = file.header, []
    for index, flat in enumerate(file.flats):
        name = outliner.text(flat.name)
        picture = outliner.frame(file.chain(index), header.palette, (header.width, header.height))
        values = {"picture": picture, "script": outliner.script(flat.script)}
        groups = {"buttons": _areas(outliner, "button", file.buttons(index))}
        flats.append(
            (flat.name, Thing(values, groups, {}, flat.button_table, {"picture": name, "script": name}))
        )
    return Thing(
        {"script": outliner.script(header.script)},
        {"flats": Group(outliner.named("flat", flats), "picture")},
        {"the stage's name or size": (header.name, header.width, header.height)},
        stems={"script": "stage"},
    )


def outline_room(outliner: Outliner) -> Thing:
    return _Room(outliner).outline()


def model_hotspots(top: Table) -> set[str]:
    """Those that the model puts into every view that shows them, in lower case."""
    return {table.id.lower() for table in top.tables("hotspots", "object")}


def _areas(outliner: Outliner, what: str, rows: Iterable[Button | Painting]) -> Group:
    things = []
    for row in rows:
        values = {"at": rectangle(row.rect), "script": outliner.script(row.script)}
        things.append(
            (
                row.name,
                Thing(values, identity=row.script or row.rect, stems={"script": outliner.text(row.name)}),
            )
        )
    return Group(outliner.named(what, things), "at")


class _Room:
    def __init__(self, outliner: Outliner) -> None:
        self._outliner, self._text = outliner, outliner.text
        self._file, self._space = SetFile(outliner.file), Space(outliner.top)
        self._modelled = model_hotspots(outliner.top)
        self._hotspots: dict[str, Thing] = {}
        self._geometry: list[object] = []
        self._areas: list[object] = []

    def outline(self) -> Thing:
        file, header, named = self._file, self._file.header, self._outliner.named
        scenes = named("scene", [(scene.name, self._scene(scene)) for scene in file.scenes])
        stars = {star.name: self._star(star.position) for star in file.stars(header.star_table)}
        paths = [
            {
                "from": self._text(record.name),
                "to": self._text(record.second_name),
                "via": [self._point(point.position) for point in file.path(record.path).points[1:-1]],
            }
            for record in file.star_records(header.star_table)
            if record.path
        ]
        values = {"script": self._outliner.script(header.script), "paths": paths}
        first = file.scenes[0]
        opening = (
            file.scenes.position(header.default_scene),
            file.views(first.view_table).position(header.default_view),
        )
        fixed = {
            "the room's name, size or camera": (
                header.name,
                header.viewport,
                header.depth_levels,
                header.setback,
                header.eye_height,
            ),
            "opening at another view than the first": any(opening),
            "the scenes, views and frames of a room that is rendered": self._geometry,
            "the place of a hotspot that the model gives": self._areas,
        }
        groups = {
            "scenes": Group(scenes),
            "stars": Group(named("star", list(stars.items())), "at", is_ordered=False),
            "hotspots": Group(self._hotspots, "object", is_ordered=False),
        }
        if not self._space.in_metres:
            values["far_limit"] = header.far_limit
        elif self._outliner.top.has("far_limit"):
            values["far_limit"] = header.far_limit / self._space.units
        else:
            fixed["the far limit, which the build works out"] = header.far_limit
        return Thing(values, groups, fixed, stems={"script": "room"})

    def _point(self, point: Xyz) -> list[Any]:
        return list(to_model(point, self._space.units) if self._space.in_metres else point)

    def _star(self, point: Xyz) -> Thing:
        return Thing({"at": self._point(point)}, identity=point, defaults={"at": None})

    def _scene(self, scene: Scene) -> Thing:
        outliner, file = self._outliner, self._file
        views = [
            (view.name, self._view(scene, index)) for index, view in enumerate(file.views(scene.view_table))
        ]
        thing = Thing(
            {"script": outliner.script(scene.script)},
            {"views": Group(outliner.named("view", views), "picture")},
        )
        thing.identity, thing.stems = scene.view_table, {"script": self._text(scene.name)}
        shots = [shot for ring in (scene.right_ring, scene.left_ring) for shot in file.shots(ring)]
        shots += [s for road in {shot.road for shot in shots if shot.road > 0} for s in file.shots(road)]
        if self._space.moves:
            self._geometry += [scene.name, scene.position, file.header.palette]
            self._geometry += [
                (s.position, s.heading, s.view_index, s.road, outliner.stamp(s.picture)) for s in shots
            ]
        else:
            thing.values["at"] = self._point(scene.position)
            pictures = {shot.picture for shot in shots} - {0}
            turning = [shot for ring in (scene.right_ring, scene.left_ring) for shot in file.shots(ring)]
            edited = [stamp for stamp in map(outliner.stamp, sorted(pictures)) if isinstance(stamp, bytes)]
            thing.fixed["frames between the views of a room of stills"] = any(
                s.view_index < 0 and s.picture for s in turning
            )
            thing.fixed["depth in a room of stills"] = {
                layer for layer in map(depth_layer, edited) if _has_depth(layer, file)
            }
        return thing

    def _view(self, scene: Scene, index: int) -> Thing:
        outliner, file, header = self._outliner, self._file, self._file.header
        view = file.views(scene.view_table)[index]
        name, own = self._text(view.name), []
        for painting in file.paintings(view.painting_table):
            if self._text(painting.name).lower() in self._modelled:
                self._model_hotspot(painting, view.name)
            else:
                own.append(painting)
        thing = Thing(
            {"heading": view.heading}, {"hotspots": _areas(outliner, "hotspot", own)}, identity=view.heading
        )
        thing.defaults["heading"] = COMPASS.get(name.lower())
        if self._space.moves:
            self._geometry.append((view.name, view.heading))
            return thing
        chain = file.chain(scene.left_ring, file.standpoint(scene.left_ring, index))
        thing.values["picture"] = outliner.frame(chain, header.palette, (header.width, header.height))
        thing.stems["picture"] = f"{self._text(scene.name)}-{name}"
        road = file.road_ahead(scene, index)
        goal = file.view_table(file.shot_list(road).destination).scene_name if road else b""
        thing.values["leads_to"] = self._text(goal)
        return thing

    def _model_hotspot(self, painting: Painting, view: bytes) -> None:
        name, script = self._text(painting.name), self._outliner.script(painting.script)
        self._areas.append((view, painting.name, painting.rect))
        known = self._hotspots.setdefault(name, Thing({"script": script}, stems={"script": name}))
        if known.values["script"] != script:
            raise LimitError(f"the hotspot {name!r} comes from the model, and has one script for all views")


def _has_depth(layer: bytes, file: SetFile) -> bool:
    return bool(layer) and bool(np.ptp(decode_depth(layer, file.header.width, file.header.height)))
