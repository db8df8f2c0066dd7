"""Where a prop or actor is drawn, and with which sprite. Drawing, hit tests and distances all start here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.engine import sets
from core.engine.arithmetic import COSINE, SINE, UNIT, bearing, i16, i32, quotient
from core.engine.engine import Engine
from core.engine.library import Library
from core.engine.state.figures import Drawn, Figure
from core.engine.state.places import Camera
from core.engine.troupes import pose_in
from core.formats.codecs.sprite import Sprite
from core.formats.errors import FileError
from core.formats.geometry import Rect, Xyz
from core.formats.sets.reader import SetFile
from core.formats.troupes.layout import PoseFrame

WIDEST_SCALED = 4095


class Projection(NamedTuple):
    x: int
    y: int
    depth: int


@dataclass(slots=True)
class Placement:
    """`area` comes from the frame record and is clipped. Larger keys are drawn first."""

    figure: Figure
    sprite: int
    x: int
    y: int
    width: int
    height: int
    area: Rect
    key: int
    level: int = 0

    def pixel_rect(self, sprite: Sprite) -> Rect:
        """Unclipped. Geometry is stored twice, and it is the sprite's own copy that positions the pixels."""
        if not self.figure.in_world:
            return _anchored(self.x - sprite.anchor_x, self.y - sprite.anchor_y, sprite.width, sprite.height)
        if not sprite.width or not sprite.height or self.width > WIDEST_SCALED:
            return Rect(0, 0, 0, 0)
        left = self.x - quotient(self.width * sprite.anchor_x, sprite.width)
        top = self.y - quotient(self.height * sprite.anchor_y, sprite.height)
        return _anchored(left, top, self.width, self.height)


_Look = tuple[str, int, bytes, int]
"""A figure's file, member, pose and step."""


def project(camera: Camera, viewport: Rect, point: Xyz) -> Projection | None:
    """None for a point that is not in front of the camera."""
    dx, dy = point.x - camera.position.x, point.y - camera.position.y
    dz = point.z - camera.position.z - camera.lift
    sine, cosine = SINE[camera.heading], COSINE[camera.heading]
    depth = quotient(i32(dx * cosine + dy * sine), UNIT)
    if depth <= 0:
        return None
    across = quotient(i32(dy * cosine - dx * sine), UNIT)
    half_width, half_height = viewport.width // 2, viewport.height // 2
    focal = max(half_width, half_height)
    x = viewport.left + half_width + quotient(across * focal, depth)
    y = viewport.top + half_height - quotient(dz * focal, depth)
    return Projection(i16(x), i16(y), i16(depth))


def place(engine: Engine, figure: Figure) -> Placement | None:
    """None if it would not be drawn now."""
    if figure.visibility <= 0:
        return None
    # Most figures stand where they stood before, so the answers are remembered.
    state, ask = engine.state, engine.library.remembered
    look = figure.file, figure.member, figure.pose, figure.step
    if not figure.in_world:
        drawn = ask(_on_screen, look, figure.degree, figure.screen_x, figure.screen_y, state.screen.area)
        return drawn and Placement(figure, *drawn, figure.distance)
    if not (state.set and state.set.visible and sets.belongs_here(engine, figure)):
        return None
    stance = figure.position, figure.degree, figure.scale, figure.zclip
    eye = state.camera.position, state.camera.heading, state.camera.lift
    found = ask(_in_world, look, stance, state.set.file.key, eye, state.screen.viewport)
    return found and Placement(figure, *found[0], found[1], found[2])


def back_to_front(placements: list[Placement]) -> list[Placement]:
    return [placements[at] for at in _exchange_order(tuple([placed.key for placed in placements]))]


@lru_cache(maxsize=8)
def _exchange_order(keys: tuple[int, ...]) -> tuple[int, ...]:
    """The original's exchange sort. It is not stable, and equal keys are common."""
    order = list(range(len(keys)))
    for i in range(len(order)):
        key = keys[order[i]]
        for j in range(i + 1, len(order)):
            if key < keys[order[j]]:
                order[i], order[j] = order[j], order[i]
                key = keys[order[i]]
    return tuple(order)


def draw_list(engine: Engine) -> list[Placement]:
    figures = (*engine.state.actors.figures, *engine.state.props.figures)
    return back_to_front([placed for figure in figures if (placed := place(engine, figure))])


def scenery_levels(engine: Engine) -> NDArray[np.int16] | None:
    """The depth layer in force, at the size of the viewport."""
    screen = engine.state.screen
    if not screen.depth_layer or engine.state.set is None:
        return None
    origin = sets.set_file(engine).header.origin._replace(container=None)
    levels = engine.library.depth_levels(screen.depth_layer, screen.depth_size, origin)
    rows, columns = screen.viewport.height, screen.viewport.width
    if levels.shape == (rows, columns):
        return levels
    fitted = np.full((rows, columns), -1, np.int16)
    fitted[: levels.shape[0], : levels.shape[1]] = levels[:rows, :columns]
    return fitted


def _frame(library: Library, look: _Look, degree: int) -> PoseFrame | None:
    key, member, name, step = look
    pose = pose_in(library, key, member, name)
    return pose.frame(step, degree) if pose else None


def _on_screen(library: Library, look: _Look, degree: int, x: int, y: int, screen: Rect) -> Drawn | None:
    frame = _frame(library, look, degree)
    if frame is None:
        return None
    bounds = frame.bounds
    area = _anchored(x - frame.anchor_x, y - frame.anchor_y, bounds.width, bounds.height).clipped(screen)
    return None if area.empty else Drawn(frame.sprite, x, y, bounds.width, bounds.height, area)


def _in_world(
    library: Library,
    look: _Look,
    stance: tuple[Xyz, int, int, int],
    room: str,
    eye: tuple[Xyz, int, int],
    viewport: Rect,
) -> tuple[Drawn, int, int] | None:
    """What is drawn, its distance and its depth level."""
    (position, degree, scale, zclip), camera, file = stance, Camera(*eye), library.reader(SetFile, room)
    projection = project(camera, viewport, position)
    if projection is None:
        return None
    x, y, depth = projection
    unit, biased = file.depth_unit, max(0, i16(depth - zclip))
    if unit <= 0:
        raise FileError(file.header.origin, "the set's far limit is less than its number of depth levels")
    if depth <= unit // 4 or biased > file.header.far_limit:
        return None
    toward_camera = bearing(camera.position.x - position.x, camera.position.y - position.y)
    frame = _frame(library, look, degree - toward_camera & 255)
    if frame is None or (bounds := frame.bounds).empty:
        return None
    scale = i16(quotient(i32(scale * frame.reference), 1000))
    width, height = i16(quotient(scale * bounds.width, depth)), i16(quotient(scale * bounds.height, depth))
    left = i16(x - quotient(width * frame.anchor_x, bounds.width))
    top = i16(y - quotient(height * frame.anchor_y, bounds.height))
    area = _anchored(left, top, width, height).clipped(viewport)
    return None if area.empty else (Drawn(frame.sprite, x, y, width, height, area), depth, biased // unit)


def _anchored(left: int, top: int, width: int, height: int) -> Rect:
    return Rect(top, left, top + height, left + width)
