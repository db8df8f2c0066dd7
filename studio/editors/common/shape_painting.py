"""How shapes look, and where they can be grabbed. Lines and handles keep their size at any zoom."""

from functools import cache
from itertools import starmap

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QPolygonF

from studio.editors.common.shapes import HANDLES, Box, Line, Shape
from studio.editors.common.viewport import Viewport

REACH = 6
"""How near the pointer must be, in the widget's pixels."""
_SHADE = QColor(0, 0, 0, 170)


def outline(view: Viewport, shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if isinstance(shape, Box):
        path.addRect(view.widget_rect(shape.bounds))
    elif isinstance(shape, Line):
        path.addPolygon(view.transform.map(QPolygonF(list(starmap(QPointF, shape.points)))))
    else:
        path.addEllipse(view.to_widget(shape.bounds.left, shape.bounds.top), 5, 5)
    return path


def is_at(view: Viewport, shape: Shape, point: QPointF) -> bool:
    path, stroker = outline(view, shape), QPainterPathStroker()
    stroker.setWidth(REACH)
    return stroker.createStroke(path).contains(point) or (
        not isinstance(shape, Line) and path.contains(point)
    )


def paint_shape(painter: QPainter, view: Viewport, shape: Shape, selected: bool) -> None:
    path, is_guide = outline(view, shape), shape.id is None
    colour, shade, pen = _inks(shape.colour, selected, is_guide)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(shape, Box))
    if isinstance(shape, Box):
        # A box that cannot be resized goes round a picture, whose colours must show as they are.
        alpha = 0 if is_guide or not shape.resizable else 70 if selected else 30
        painter.fillPath(path, QColor(colour.red(), colour.green(), colour.blue(), alpha))
    elif not isinstance(shape, Line):
        painter.fillPath(path, colour)
    painter.strokePath(path, shade)
    painter.strokePath(path, pen)
    if shape.label:
        _paint_label(painter, shape, path, selected)


def paint_handles(painter: QPainter, view: Viewport, box: Box) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(QColor("black"))
    painter.setBrush(QColor("white"))
    for handle in HANDLES:
        painter.drawRect(QRectF(-3, -3, 6, 6).translated(view.to_widget(*box.handle_point(handle))))


@cache
def _inks(name: str, selected: bool, is_guide: bool) -> tuple[QColor, QPen, QPen]:
    """The colour, the pen of the outline's shade, and that of the outline."""
    colour, width = QColor(name), 2 if selected else 1
    style = Qt.PenStyle.DashLine if is_guide else Qt.PenStyle.SolidLine
    return colour, QPen(_SHADE, width + 2), QPen(QColor("white") if selected else colour, width, style)


def _paint_label(painter: QPainter, shape: Shape, path: QPainterPath, selected: bool) -> None:
    metrics, bounds, text = painter.fontMetrics(), path.boundingRect(), shape.label
    if isinstance(shape, Box):
        corner = bounds.topLeft() + QPointF(2, 2)
        if bounds.height() < metrics.height() + 4 or bounds.width() < metrics.horizontalAdvance(text) + 10:
            if not selected:
                return
            corner = bounds.topLeft() - QPointF(0, metrics.height() + 5)
    else:
        beside = path.pointAtPercent(0.5) if isinstance(shape, Line) else bounds.center()
        corner = beside + QPointF(9, -metrics.height() / 2)
    plate = QRectF(corner.x(), corner.y(), metrics.horizontalAdvance(text) + 6, metrics.height())
    painter.fillRect(plate, _SHADE)
    painter.setPen(QColor("white") if selected else QColor(shape.colour))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
