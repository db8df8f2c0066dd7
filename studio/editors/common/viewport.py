"""A picture that can be zoomed and panned."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from core.formats.geometry import Rect
from studio.editors.common.keys import ARROWS
from studio.editors.common.pictures import chequers
from studio.theme import INKS

_MARGIN = 10
_PAN_STEP = 40
_LEAST_ZOOM, _MOST_ZOOM = 1 / 256, 32
_LARGEST_FIT = 8


def area(rect: Rect) -> QRectF:
    return QRectF(rect.left, rect.top, rect.width, rect.height)


class Viewport(QWidget):
    """It fits `bounds` into the widget until the user zooms or pans."""

    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(160, 120)
        self.image = QImage()
        self.bounds = Rect(0, 0, 384, 512)
        self.zoom = 1.0
        self.layers: list[Callable[[QPainter], None]] = []
        """Each paints over the picture, in the picture's coordinates."""
        self._origin = QPointF()
        self._fitted = True

    def show_image(self, image: QImage, bounds: Rect | None = None) -> None:
        """`bounds` is where it lies, by default at (0, 0). For a plan with no picture, give a null image."""
        self.image, self.bounds = image, bounds or Rect(0, 0, image.height(), image.width())
        if self._fitted:
            self.fit()
        self.update()

    def fit(self) -> None:
        across = (self.width() - 2 * _MARGIN) / max(1, self.bounds.width)
        zoom = min(across, (self.height() - 2 * _MARGIN) / max(1, self.bounds.height), _LARGEST_FIT)
        # Whole steps keep pixels even.
        self.zoom = max(_LEAST_ZOOM, zoom if zoom < 1 or zoom % 1 > 0.2 else int(zoom))
        origin = QRectF(self.rect()).center() - area(self.bounds).center() * self.zoom
        self._origin, self._fitted = QPointF(origin.toPoint()), True
        self.zoomed.emit()
        self.update()

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        still = self.to_picture(about)
        self.zoom = max(_LEAST_ZOOM, min(_MOST_ZOOM, zoom))
        self.pan(about - self.to_widget(still.x(), still.y()))
        self.zoomed.emit()

    def pan(self, by: QPointF) -> None:
        self._origin, self._fitted = self._origin + by, False
        self.update()

    @property
    def transform(self) -> QTransform:
        """From the picture to the widget."""
        return QTransform(self.zoom, 0, 0, self.zoom, self._origin.x(), self._origin.y())

    def to_widget(self, x: float, y: float) -> QPointF:
        return QPointF(self._origin.x() + x * self.zoom, self._origin.y() + y * self.zoom)

    def to_picture(self, point: QPointF) -> QPointF:
        return (point - self._origin) / self.zoom

    def widget_rect(self, rect: Rect) -> QRectF:
        return QRectF(self.to_widget(rect.left, rect.top), self.to_widget(rect.right, rect.bottom))

    def sizeHint(self) -> QSize:
        return QSize(532, 404)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * 2 ** (event.angleDelta().y() / 480), event.position())
        else:
            self.pan(QPointF(event.angleDelta()) / 3)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self.pan(QPointF(*ARROWS[event.key()]) * -_PAN_STEP)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), INKS["base" if self.image.isNull() else "line"])
            if not self.image.isNull():
                painter.fillRect(self.widget_rect(self.bounds), chequers())
                smooth = self.zoom < 2 and self.zoom != 1
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
                painter.drawImage(self.widget_rect(self.bounds), self.image)
            for layer in self.layers:
                painter.save()
                painter.setTransform(self.transform)
                layer(painter)
                painter.restore()
