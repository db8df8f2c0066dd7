"""Shows the game's screen and cursor, scaled and centred on black."""

import functools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from core.engine.pixels.cursors import HOT_SPOTS, cursor_file
from core.engine.pixels.magnifier import Magnifier
from core.formats.codecs.palette import DEFAULT_GAMMA, Palette, shown_colours
from core.formats.geometry import Rect
from studio.player.placement import Placement, place
from studio.widgets import indexed_image

_CURSOR_SIZE = 32
_LARGEST_CURSOR = 256


class ScreenView(QWidget):
    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(256, 192)
        self.overlays: list[Callable[[QPainter], None]] = []
        """Each paints over the picture, in the widget's own coordinates."""
        self._whole_scale = False
        self._gamma = DEFAULT_GAMMA
        self._cursor: str | None = "arrow"
        self._magnifier: Magnifier | None = None
        self._geometry: object = None
        self._stale: Rect | None = None
        """The part of the picture that the magnifier has yet to draw."""
        self.clear()

    @property
    def picture(self) -> QImage:
        """The screen at its own size."""
        return indexed_image(self._pixels, self._colours)

    @property
    def gamma(self) -> tuple[float, float, float]:
        return self._gamma

    def set_gamma(self, gamma: tuple[float, float, float]) -> None:
        self._gamma = gamma
        self._recolour()

    def set_whole_scale(self, whole: bool) -> None:
        self._whole_scale = whole
        self._apply_cursor()
        self.update()

    def clear(self) -> None:
        self._blank = True
        self._keep(np.zeros((384, 512), np.uint8))
        self._palette: Palette = np.zeros((256, 3), np.uint16)
        self._recolour()

    def show_screen(self, pixels: NDArray[np.uint8], palette: Palette) -> None:
        """Repaints only what differs from what is shown."""
        self._blank = False
        if palette.tobytes() != self._palette.tobytes() or pixels.shape != self._size:
            self._keep(pixels)
            self._palette = palette.copy()
            self._recolour()
        elif self._bytes != pixels.data:
            area = _differing(pixels, self._pixels)
            self._pixels[area.slices] = pixels[area.slices]
            self._stale = area.joined(self._stale or area)
            # Blending carries a change into the pixels next to it.
            wider = Rect(area.top - 1, area.left - 1, area.bottom + 1, area.right + 1)
            self.update(self.widget_rect(wider).toAlignedRect())

    def show_cursor(self, shape: str | None) -> None:
        """None hides it."""
        if shape != self._cursor:
            self._cursor = shape
            self._apply_cursor()

    def picture_point(self, point: QPointF) -> tuple[int, int]:
        device = point * self.devicePixelRatioF()
        # The middle of the device pixel, clear of rounding errors at its edges.
        return self._placement().to_picture(round(device.x()) + 0.5, round(device.y()) + 0.5)

    def widget_rect(self, rect: Rect) -> QRectF:
        left, top, scale = (value / self.devicePixelRatioF() for value in self._placement())
        return QRectF(
            left + rect.left * scale, top + rect.top * scale, rect.width * scale, rect.height * scale
        )

    def sizeHint(self) -> QSize:
        return QSize(640, 480)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self._apply_cursor()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            # The kernel may still be compiling while nothing is shown yet.
            if self._blank:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
            else:
                painter.drawImage(0, 0, self._magnified())
            for overlay in self.overlays:
                painter.save()
                overlay(painter)
                painter.restore()

    def _magnified(self) -> QImage:
        """All of the widget. Qt's own smooth scaling takes several times as long."""
        ratio, (left, top, scale) = self.devicePixelRatioF(), self._placement()
        room = math.ceil(self.height() * ratio), math.ceil(self.width() * ratio)
        geometry = self._size, room, (top, left), scale, scale < 1 or not self._whole_scale
        if self._magnifier is None or geometry != self._geometry:
            self._magnifier, self._geometry = Magnifier(*geometry), geometry
            self._stale = Rect(0, 0, *self._size)
        if self._stale:
            self._magnifier.draw(self._pixels, self._colours, self._stale)
            self._stale = None
        image = QImage(self._magnifier.canvas.data, room[1], room[0], QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        return image

    def _placement(self) -> Placement:
        ratio, (height, width) = self.devicePixelRatioF(), self._size
        room = round(self.width() * ratio), round(self.height() * ratio)
        return place((width, height), room, whole=self._whole_scale)

    def _keep(self, pixels: NDArray[np.uint8]) -> None:
        # The screen is compared at every tick, and a bytearray does that faster than numpy.
        self._bytes = bytearray(pixels.data)
        self._size: tuple[int, int] = pixels.shape
        self._pixels = np.frombuffer(self._bytes, np.uint8).reshape(self._size)

    def _recolour(self) -> None:
        self._colours = shown_colours(self._palette, self._gamma)
        self._stale = Rect(0, 0, *self._size)
        self.update()

    def _apply_cursor(self) -> None:
        if self._cursor is None:
            self.setCursor(Qt.CursorShape.BlankCursor)
        else:
            size = min(_LARGEST_CURSOR, max(16, round(_CURSOR_SIZE * self._placement().scale)))
            picture = QPixmap.fromImage(_cursor_image(self._cursor, size, self._whole_scale))
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            # Qt documents the hot spot in logical pixels, but hands it to X11 unscaled.
            unit = 1 if QGuiApplication.platformName() == "xcb" else self.devicePixelRatioF()
            x, y = (int((at + 0.5) * size / _CURSOR_SIZE / unit) for at in HOT_SPOTS[self._cursor])
            self.setCursor(QCursor(picture, x, y))


def _differing(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> Rect:
    """The bounds of the pixels that differ, of which there must be some."""
    differs = one != other
    rows, columns = differs.any(axis=1).nonzero()[0], differs.any(axis=0).nonzero()[0]
    return Rect(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)


@functools.lru_cache(maxsize=32)
def _cursor_image(shape: str, size: int, sharp: bool) -> QImage:
    image = QImage(str(cursor_file(shape)))
    if not sharp:
        image = image.scaled(image.size() * -(-size // image.width()))
    mode = Qt.TransformationMode.FastTransformation if sharp else Qt.TransformationMode.SmoothTransformation
    return image.scaledToWidth(size, mode)
