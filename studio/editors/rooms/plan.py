"""The room from above."""

import math
from contextlib import suppress

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QRadialGradient, QShowEvent

from core.formats.errors import FileError
from core.formats.geometry import Rect, Xyz
from core.formats.sets.layout import Shot
from core.formats.survey import Canvas, Content, Role
from studio.editors.common.canvas_pane import CanvasPane
from studio.editors.common.pictures import picture_image
from studio.editors.common.shapes import Line, Point, Shape
from studio.editors.rooms.places import BendAt, PathAt, Place, Room, SceneAt, ShotAt, StarAt, ViewAt

STAR_COLOUR = "#ff9ecb"
_SCENE, _VIEW, _ROAD = "#8fd0ff", "#ffd65a", "#8be0a4"
# The shapes' colours are made for pictures, so the ground is dark in either theme.
_GROUND, _GRID, _INK = QColor("#16212e"), QColor("#223244"), QColor("#9fb4cc")
# In the widget's pixels.
_ARM, _TICK, _SIGHT = 30, 13, 130
_MOST_LABELS = 16


def _ahead(point: Xyz, heading: float, length: float) -> QPointF:
    angle = heading * math.tau / 256
    return QPointF(point.x + length * math.cos(angle), point.y + length * math.sin(angle))


class PlanPane(CanvasPane):
    """Its canvas counts in the room's own units. The ids of its shapes are places."""

    def __init__(self) -> None:
        super().__init__(point="Place a Scene")
        self._room: Room | None = None
        self._selected: Place | None = None
        self._scene = 0
        self._camera: Shot | None = None
        self._map = QImage()
        self._directions: list[tuple[Xyz, list[int]]] = []
        self.canvas.layers.append(self._paint_ground)
        # Some shapes depend on the zoom, which changes several times while the pane is laid out.
        self._settled = QTimer(self, singleShot=True)
        self._settled.timeout.connect(self._show_shapes)
        self.canvas.zoomed.connect(self._settled.start)

    def show_room(self, room: Room, selected: Place, scene: int, camera: Shot | None) -> None:
        is_new, is_first = room is not self._room, self._room is None
        self._room, self._selected, self._scene, self._camera = room, selected, scene, camera
        if is_new:
            self._map = _map_image(room)
            self._directions = [
                (scene.position, [view.heading for view in room.views(at)])
                for at, scene in enumerate(room.scenes)
            ]
            self._frame(room, is_first)
        self._show_shapes()

    def showEvent(self, event: QShowEvent) -> None:
        self._settled.start()

    def _frame(self, room: Room, anew: bool) -> None:
        """The plan holds still while all that it shows stays inside it."""
        points = [scene.position for scene in room.scenes] + [star.position for star in room.stars.values()]
        points += [point for path in room.paths for point in room.points(path)]
        if anew or not all(self.canvas.bounds.contains(x, y) for x, y, _ in points):
            xs, ys, _ = zip(*points, strict=True)
            margin = max((max(ys) - min(ys)) // 6, (max(xs) - min(xs)) // 12, room.header.eye_height, 50)
            bounds = Rect(min(ys) - margin, min(xs) - margin, max(ys) + margin, max(xs) + margin)
            self.canvas.show_image(QImage(), bounds)

    def _show_shapes(self) -> None:
        room, selected = self._room, self._selected
        if room is None or not self.isVisible():
            return
        named = len(room.scenes) + len(room.stars) <= _MOST_LABELS or not self._is_crowded(room)
        shapes = self._routes(room)
        for name, star in room.stars.items():
            label = room.text(name) * (named or selected == StarAt(name))
            shapes.append(Point(StarAt(name), *star.position[:2], label=label, colour=STAR_COLOUR))
        for index, scene in enumerate(room.scenes):
            # The directions of the scene in view would cover its name.
            label = room.text(scene.name) * (named and index != self._scene)
            shapes.append(Point(SceneAt(index), *scene.position[:2], label=label, colour=_SCENE))
        for index, view in enumerate(room.views(self._scene)):
            tip = _ahead(room.scenes[self._scene].position, view.heading, _ARM / self.canvas.zoom).toPoint()
            shapes.append(Point(ViewAt(self._scene, index), tip.x(), tip.y(), colour=_VIEW))
        self.canvas.show_shapes(shapes)
        if selected not in self.canvas.selection:
            self.canvas.select([selected])

    def _is_crowded(self, room: Room) -> bool:
        bounds, zoom = self.canvas.bounds, self.canvas.zoom
        return bounds.width * bounds.height * zoom**2 < 90**2 * (len(room.scenes) + len(room.stars))

    def _routes(self, room: Room) -> list[Shape]:
        lines: list[Shape] = []
        corners: list[Shape] = []
        shown = self._selected.shot_list if isinstance(self._selected, ShotAt) else None
        for place, walk in room.walks.items():
            points = room.roads[place]
            lines.append(Line(place, points, colour=_ROAD, fixed=True))
            if place == self._selected or walk.shot_list == shown:
                between = list(enumerate(points))[1:-1]
                corners += [Point(ShotAt(walk.shot_list, at), x, y, colour=_ROAD) for at, (x, y) in between]
        for path in room.paths:
            points = [point[:2] for point in room.points(path)]
            lines.append(Line(PathAt(path), points, colour=STAR_COLOUR, fixed=True))
            corners += [
                Point(BendAt(path, at), x, y, colour="#c9a9ff") for at, (x, y) in enumerate(points[1:-1])
            ]
        return lines + corners

    def _paint_ground(self, painter: QPainter) -> None:
        room, pixel = self._room, 1 / self.canvas.zoom
        if room is None:
            return
        seen = QRectF(self.canvas.to_picture(QPointF()), QSizeF(self.canvas.size()) * pixel)
        _paint_grid(painter, seen, 2 ** math.ceil(math.log2(20 * pixel)))
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if not self._map.isNull():
            scale = room.header.extent.bottom / self._map.height()
            painter.setOpacity(0.55)
            painter.drawImage(QRectF(QPointF(), QSizeF(self._map.size()) * scale), self._map)
            painter.setOpacity(1)
        if self._camera:
            _paint_sight(painter, self._camera, _SIGHT * pixel)
        painter.setPen(QPen(_INK, 1.2 * pixel))
        for index, (position, headings) in enumerate(self._directions):
            length, centre = (_ARM if index == self._scene else _TICK) * pixel, QPointF(*position[:2])
            painter.drawLines([QLineF(centre, _ahead(position, heading, length)) for heading in headings])


def _paint_grid(painter: QPainter, seen: QRectF, step: float) -> None:
    painter.fillRect(seen, _GROUND)
    painter.setPen(QPen(_GRID, 0))
    for column in range(math.ceil(seen.left() / step), math.ceil(seen.right() / step)):
        painter.drawLine(QPointF(column * step, seen.top()), QPointF(column * step, seen.bottom()))
    for row in range(math.ceil(seen.top() / step), math.ceil(seen.bottom() / step)):
        painter.drawLine(QPointF(seen.left(), row * step), QPointF(seen.right(), row * step))


def _paint_sight(painter: QPainter, camera: Shot, reach: float) -> None:
    """The engine's one lens sees a quarter turn."""
    eye = QPointF(*camera.position[:2])
    glow = QRadialGradient(eye, reach)
    glow.setColorAt(0, QColor(255, 214, 90, 130))
    glow.setColorAt(1, QColor(255, 214, 90, 0))
    edges = [_ahead(camera.position, camera.heading + side, 1.5 * reach) for side in (-32, 32)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawPolygon(QPolygonF([eye, *edges]))


def _map_image(room: Room) -> QImage:
    """The authoring tool's own picture from above, unless it is blank."""
    number = room.header.light_map
    with suppress(FileError):
        if number > 0 and room.header.extent.bottom > 0:
            content = Content(number, Role.FRAME, "", canvas=Canvas(room.header.palette), chain=[number])
            if (picture := room.pictures.picture(content)).pixels.any():
                return picture_image(picture)
    return QImage()
