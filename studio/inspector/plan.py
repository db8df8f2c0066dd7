"""The open room from above, and the way to any other."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QWidget

from core.debug.inspection.plan import RoomPlan, Spot, room_plan
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.editors.common.panes import Tools
from studio.inspector.warp import WarpDialog
from studio.rows import SMALLEST, paint_advice
from studio.theme import INKS, tint
from studio.widgets import present

_MARGIN, _REACH = 36, 14
_LOOKS = {
    "scene": ("text", 4.0),
    "star": ("muted", 2.0),
    "sound": ("warning", 3.0),
    "prop": ("warning", 4.0),
    "actor": ("error", 5.0),
    "camera": ("accent", 6.0),
}


class PlanView(QWidget):
    scene_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(SMALLEST)
        self.plan: RoomPlan | None = None
        self._middle, self._extent = QPointF(), QPointF(1, 1)

    def show_plan(self, plan: RoomPlan | None) -> None:
        if plan != self.plan:
            self.plan = plan
            if plan:
                xs, ys = zip(*((spot.x, spot.y) for spot in plan.spots if spot.visible), strict=True)
                self._middle = QPointF(max(xs) + min(xs), max(ys) + min(ys)) / 2
                self._extent = QPointF(max(1, max(xs) - min(xs)), max(1, max(ys) - min(ys)))
            self.update()

    def point_of(self, x: int, y: int) -> QPointF:
        return QRectF(self.rect()).center() + (QPointF(x, y) - self._middle) * self._scale

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        scenes = [spot for spot in self.plan.spots if spot.kind == "scene"] if self.plan else []
        distances = [(QLineF(self.point_of(s.x, s.y), event.position()).length(), s.name) for s in scenes]
        if distances and min(distances)[0] <= _REACH:
            self.scene_chosen.emit(min(distances)[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), INKS["base"])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.plan:
                self._paint_plan(painter, self.plan)
        if self.plan is None:
            paint_advice(self, "No room is open. Play on, or warp to one.")

    @property
    def _scale(self) -> float:
        width, height = (max(1, size - 2 * _MARGIN) for size in (self.width(), self.height()))
        return min(width / self._extent.x(), height / self._extent.y())

    def _paint_plan(self, painter: QPainter, plan: RoomPlan) -> None:
        painter.setPen(QPen(INKS["line"], 3))
        for road in plan.roads:
            painter.drawPolyline([self.point_of(*point) for point in road])
        for spot in plan.spots:
            self._paint_spot(painter, spot)
        painter.setPen(INKS["muted"])
        painter.drawText(QPointF(6, self.fontMetrics().height()), plan.name)
        taken: list[QRectF] = []
        for spot in sorted(plan.spots, key=lambda each: -_LOOKS[each.kind][1]):
            if spot.kind != "camera" and spot.visible:
                self._paint_name(painter, spot, taken)

    def _paint_spot(self, painter: QPainter, spot: Spot) -> None:
        (ink, size), at = _LOOKS[spot.kind], self.point_of(spot.x, spot.y)
        if spot.radius:
            painter.setPen(QPen(tint(ink, 130), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(at, spot.radius * self._scale, spot.radius * self._scale)
        if spot.kind == "camera":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(ink, 70))
            degrees = -(spot.heading or 0) * 360 / 256
            painter.drawPie(QRectF(at.x() - 34, at.y() - 34, 68, 68), round((degrees - 30) * 16), 60 * 16)
        painter.setPen(QPen(INKS[ink], 1.5))
        painter.setBrush(INKS[ink] if spot.visible else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, size, size)
        if spot.kind == "actor" and spot.heading is not None:
            angle = spot.heading * math.tau / 256
            painter.drawLine(at, at + QPointF(math.cos(angle), math.sin(angle)) * 13)

    def _paint_name(self, painter: QPainter, spot: Spot, taken: list[QRectF]) -> None:
        """Below its spot, or else above; it is left out if both places are taken."""
        at, metrics = self.point_of(spot.x, spot.y), self.fontMetrics()
        width, height = metrics.horizontalAdvance(spot.name) + 2, metrics.height()
        for top in (at.y() + 6, at.y() - 6 - height):
            area = QRectF(max(0, min(at.x() - width / 2, self.width() - width)), top, width, height)
            if not any(area.intersects(each) for each in taken):
                taken.append(area)
                painter.setPen(INKS[_LOOKS[spot.kind][0]])
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, spot.name)
                return


class PlanPanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.view = PlanView()
        self.view.setToolTip("Double-click a standpoint to warp there")
        self.view.scene_chosen.connect(self._warp_within)
        self.stars = QCheckBox("Stars")
        self.stars.toggled.connect(self.refresh)
        tools = Tools(self)
        tools.add(
            "Warp…", "map-marker-radius-outline", lambda: present(WarpDialog(host, self)), labelled=True
        )
        self.add_row(tools, self.stars)
        self.column.addWidget(self.view, 1)

    def refresh(self) -> None:
        plan = room_plan(self.host.debugger.session.engine)
        if plan and not self.stars.isChecked():
            plan = plan._replace(spots=[spot for spot in plan.spots if spot.kind != "star"])
        self.view.show_plan(plan)

    def _warp_within(self, scene: str) -> None:
        if room := self.host.debugger.session.state.set:
            self.host.warp(f"{room.file.key.rpartition('/')[2]}:{scene}")
